from typing import Any

from django.urls import path

from icehouse.api.me_stream import MeStream
from icehouse.api.stream import Stream

_stream: Any = Stream.as_asgi()
_me: Any = MeStream.as_asgi()
sockets = [path("api/v1/tables/<table_id>/stream", _stream), path("api/v1/me/stream", _me)]
