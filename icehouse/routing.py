"""Where each socket lives."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import re_path

from icehouse.api import routing as api
from icehouse.clubs import routing as clubs
from icehouse.guards.encodings import as_utf8
from icehouse.live import routing as live
from icehouse.live.hub import hub
from icehouse.lobby import routing as lobby
from icehouse.notices import routing as notices
from icehouse.staff import routing as staff
from icehouse.study import routing as study

SOCKETS = [
    *live.sockets,
    *api.sockets,
    *staff.sockets,
    *notices.sockets,
    *clubs.sockets,
    *lobby.sockets,
    *study.sockets,
]


def route(pages: Any) -> Any:
    """The whole site, around Django's own handler for HTTP."""
    nowhere: Any = _turn_away
    sockets = URLRouter([*SOCKETS, re_path("", nowhere)])
    router = ProtocolTypeRouter({"http": as_utf8(pages), "websocket": sockets})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        hub.start()  # `serve` has done so already, but Daphne run by itself offers no hook.
        await router(scope, receive, send)

    return application


async def _turn_away(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
