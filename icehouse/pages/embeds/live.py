"""Keeps an embed live."""

from typing import Any, Self

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.live.page import PageSocket
from icehouse.live.panels import Drawing, Panel, Reader, once
from icehouse.live.sockets import Socket
from icehouse.pages.embeds.presenters import draw_embed
from icehouse.pages.exhibits import find_exhibit
from icehouse.study.models import SAVED_ID_LENGTH
from icehouse.study.queries import read_facing


class Embed(Panel):
    """The latest move. Its key is `ID,FACING`."""

    is_public = True

    @classmethod
    def find(cls, key: str, reader: Reader) -> Self:
        """An import never changes, and a long one would hold up the database's thread."""
        if len(key.partition(",")[0]) == SAVED_ID_LENGTH:
            raise Missing(_("There is no table at this address."))
        return cls(key)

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
