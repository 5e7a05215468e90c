from typing import Any

from channels.auth import AuthMiddlewareStack
from django.urls import path

from icehouse.live.page import PageSocket

_page: Any = AuthMiddlewareStack(PageSocket.as_asgi())

sockets: list[Any] = [path("t/<slug:table_id>/live", _page)]
