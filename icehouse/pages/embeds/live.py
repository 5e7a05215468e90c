"""Keeps an embed live."""

from typing import Any

from icehouse.live.page import PageSocket
from icehouse.live.panels import Drawing, Panel, once
from icehouse.live.sockets import Socket
from icehouse.pages.embeds.presenters import draw_embed
from icehouse.pages.exhibits import find_exhibit
from icehouse.study.queries import read_facing


class Embed(Panel):
    """The latest move. Its key is `ID,FACING`."""

    is_public = True

    def draw(self) -> Drawing:
        exhibit_id, _comma, facing = self.key.partition(",")
        exhibit = once(find_exhibit, exhibit_id)
        shown = draw_embed(exhibit, exhibit.last, read_facing({"facing": facing}))
        return Drawing(shown, exhibit.topics)


class EmbedSocket(PageSocket):
    """A page's socket that asks nobody who they are, and enters no table's room."""

    async def connect(self) -> None:
        # A sandboxed frame names no origin. None is needed, since no cookie is believed.
        await Socket.connect(self)

    async def identify(self) -> None:
        pass

    async def enter(self) -> None:
        await self.deliver('{"whole":true}')

    def handle(self, command: dict[str, Any]) -> None:
        Socket.handle(self, command)
