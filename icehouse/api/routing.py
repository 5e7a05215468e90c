from typing import Any

from django.urls import path

from icehouse.api.stream import Stream

_stream: Any = Stream.as_asgi()
sockets = [path("api/v1/tables/<table_id>/stream", _stream)]
