"""The socket of a table's page."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from pydantic_core import to_json

from icehouse.lib.refusals import Invalid, Unidentified
from icehouse.lib.text import checked_id
from icehouse.live.feeds import Feed
from icehouse.live.hub import hub
from icehouse.live.sockets import BrowserSocket
from icehouse.tables.models import Entry, Table
from icehouse.tables.presenters import updates
from icehouse.tables.presenters.frame import Frame, frame
from icehouse.tables.services import moves


class PageFeed(Feed):
    """Remembers the last frame, so that a change costs only the parts that it touched."""

    _shown: Frame | None = None

    def snapshot(self, table: Table, now: int) -> str:
        if self._shown is None:
            self._shown = frame(table, self.viewer)
        return to_json(updates.snapshot(table, self._shown, now)).decode()

    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str:
        old, new = self._shown or Frame({}, {}, {}), frame(table, self.viewer)
        self._shown = new
        return to_json(updates.update(table, entries, self.viewer, old, new, now)).decode()


class PageSocket(BrowserSocket):
    """Takes `{"id", "turn", "move"}`, and answers `{"answer": id}`, with an `error` if it refuses.

    The seat follows from the session, never from the message. `{"looking": false}` says that the
    page is hidden, so that its player is sent notices. So does `looking=false` in its address.
    `time` is a ping whose answer has the clocks, since a page cannot tell how late its news came.
    """

    feed: type[Feed] = PageFeed

    async def enter(self) -> None:
        self.is_looking = self.parameter("looking") != "false"
        await super().enter()

    def pong(self, text: str | None) -> str | None:
        if text == "time":
            return to_json({"times": hub.times_at(self.table_id)}).decode()
        return super().pong(text)

    def note(self, command: dict[str, Any]) -> bool:
        if not isinstance(is_looking := command.get("looking"), bool):
            return False
        hub.look_away(self.table_id, self)
        self.is_looking = is_looking
        return True

    def answer_to(self, command: dict[str, Any]) -> dict[str, str]:
        return {"answer": command["id"]} if isinstance(command.get("id"), str) else {}

    def obey(self, command: dict[str, Any]) -> None:
        if type(turn := command.get("turn")) is not int:
            raise Invalid(_("The message needs a whole number as its “turn”."))
        if not isinstance(move := command.get("move"), str):
            raise Invalid(_("The message needs text as its “move”."))
        if self.sign_in and not self.sign_in.holds():
            raise Unidentified(_("You have signed out, so that move was not played."))
        moves.play(
            self.table_id,
            self.person_id,
            turn,
            move,
            checked_id(self.answer_to(command).get("answer", "")),
            premove=command.get("premove") is True,
            thought=thought if type(thought := command.get("thought")) is int else None,
        )
