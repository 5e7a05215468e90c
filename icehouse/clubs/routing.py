from typing import Any

from django.urls import path

from icehouse.clubs.sockets import ClubSocket, EventSocket, EventWallSocket

_club: Any = ClubSocket.as_asgi()
_event: Any = EventSocket.as_asgi()
_wall: Any = EventWallSocket.as_asgi()

sockets: list[Any] = [
    path("c/<slug:id>/socket", _club),
    path("e/<slug:id>/socket", _event),
    path("e/<slug:id>/wall/socket", _wall),
]
