from typing import Any

from django.urls import path

from icehouse.lobby.sockets import LobbySocket

_lobby: Any = LobbySocket.as_asgi()

sockets: list[Any] = [path("lobby/socket/<slug:game>/<slug:show>/<slug:page>", _lobby)]
