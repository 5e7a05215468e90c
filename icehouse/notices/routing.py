from typing import Any

from django.urls import path

from icehouse.notices.sockets import VisitorSocket

_visitor: Any = VisitorSocket.as_asgi()

sockets: list[Any] = [path("me/socket", _visitor), path("me/socket/<slug:table_id>", _visitor)]
