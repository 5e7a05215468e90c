from typing import Any

from django.urls import path

from icehouse.live.page import PageSocket

_page: Any = PageSocket.as_asgi()

sockets: list[Any] = [path("t/<slug:table_id>/live", _page)]
