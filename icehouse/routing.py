"""The site's sockets, and the panels that a page can follow."""

from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.urls import path, re_path

from icehouse.accounts.panels import OpenInvite, Partings, SignedOut
from icehouse.announcements.panels import Announcements
from icehouse.api.me_stream import MeStream
from icehouse.api.stream import Stream
from icehouse.clubs.panels import ClubPanel, EventPanel, SeasonPanel, Spotlight, Wall
from icehouse.live.hub import hub
from icehouse.live.page import PageSocket
from icehouse.live.panels import Panel
from icehouse.live.tiles import BareTile, Tile
from icehouse.lobby.panels import Cards, EventCards, LobbyLineup, OwnCards, OwnLineup, OwnStudies
from icehouse.notices.panels import Header
from icehouse.pages.embeds.live import Embed, EmbedSocket
from icehouse.pages.panels import Extras
from icehouse.staff.announcing import RunningGames
from icehouse.staff.panels import TableLog
from icehouse.study.panels import EvaluationBar, ReviewProgress, StudyPanel, TableTurn
from icehouse.study.presenters.commentary import Commentary

PANELS: dict[str, type[Panel]] = {
    "header": Header,
    "announcements": Announcements,
    "signed-out": SignedOut,
    "partings": Partings,
    "invite": OpenInvite,
    "extras": Extras,
    "evaluation": EvaluationBar,
    "tile": Tile,
    "bare-tile": BareTile,
    "lobby": LobbyLineup,
    "cards": Cards,
    "event-cards": EventCards,
    "mine": OwnLineup,
    "own-cards": OwnCards,
    "own-studies": OwnStudies,
    "club": ClubPanel,
    "event": EventPanel,
    "wall": Wall,
    "season": SeasonPanel,
    "spotlight": Spotlight,
    "review": ReviewProgress,
    "turn": TableTurn,
    "study": StudyPanel,
    "commentary": Commentary,
    "log": TableLog,
    "running": RunningGames,
}

_CONSUMERS: dict[str, Any] = {
    "live": PageSocket.as_asgi(kinds=PANELS),
    "live/embed": EmbedSocket.as_asgi(kinds={"embed": Embed}),
    "api/v1/tables/<table_id>/stream": Stream.as_asgi(),
    "api/v1/me/stream": MeStream.as_asgi(),
}
SOCKETS = [path(address, consumer) for address, consumer in _CONSUMERS.items()]


def route(pages: Any) -> Any:
    """The whole site, around Django's own handler for HTTP."""
    nowhere: Any = _reject
    sockets = URLRouter([*SOCKETS, re_path("", nowhere)])
    router = ProtocolTypeRouter({"http": pages, "websocket": sockets})

    async def application(scope: Any, receive: Any, send: Any) -> None:
        hub.start()  # `serve` has done so already, but Daphne run by itself offers no hook.
        await router(scope, receive, send)

    return application


async def _reject(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
