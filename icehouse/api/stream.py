"""The websocket: a table as `GET` gives it, at once and after every change."""

from functools import partial
from typing import Any

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from icehouse.api import errors, tokens
from icehouse.api.inputs import NewMove
from icehouse.api.presenters import public_json, seat_json, table_json
from icehouse.lib.i18n import preferred_language
from icehouse.live.feeds import Change, Feed
from icehouse.live.hub import hub
from icehouse.live.sockets import Socket
from icehouse.people.sessions import lapsed
from icehouse.plans.lines import Line
from icehouse.plans.selectors import lines_at
from icehouse.tables.models import Table
from icehouse.tables.payloads import Via
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moves

_FLAG = TypeAdapter(bool)


class TableFeed(Feed):
    legal = False

    def snapshot(self, table: Table, now: int) -> str:
        return to_json(table_json(table, self.viewer, now, legal=self.legal)).decode()

    def update(self, change: Change) -> str | None:
        table = change.table
        if table.version == change.before.version:
            return None
        draw = partial(public_json, table, change.now, legal=self.legal)
        public = change.shared((type(self), self.language), draw)
        return to_json({**public, **seat_json(table, self.viewer)}).decode()


class LegalFeed(TableFeed):
    legal = True


class Stream(Socket):
    """It reads no cookie, so a page of any origin may open it and gains nothing by that."""

    feed: type[Feed]
    is_looking = True
    _may_have_plans = False

    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["table_id"])

    def read_language(self) -> str:
        return preferred_language(self.header(b"accept-language"))

    async def identify(self) -> None:
        self.feed = LegalFeed if self._wants_legal() else TableFeed
        if authorization := self.header(b"authorization"):
            reader = database_sync_to_async(tokens.reader)
            if player := await reader(self.table_id, authorization):
                self.person_id, self.sign_in = player.person.pk, player.sign_in
                table = await database_sync_to_async(find_table)(self.table_id)
                self._may_have_plans = table.allows.plans

    async def enter(self) -> None:
        await hub.admit(self.table_id, self)

    def leave(self) -> None:
        hub.release(self.table_id, self)

    async def deliver(self, message: str) -> None:
        """A feed may not query, so a player's plans are put into its message here."""
        if self._may_have_plans and message.startswith("{"):
            table = from_json(message)
            if "plans" in table and table["seat"] not in table["waiting"]:
                try:
                    table["plans"] = await database_sync_to_async(self._plans)(table["turn"])
                except DatabaseError as error:  # The room must still tell the others.
                    await self.reject(error)
                    return
                message = to_json(table).decode()
        await super().deliver(message)

    def _plans(self, turn: int) -> list[Line]:
        """None go to a token that has just been revoked, whose stream has yet to be closed."""
        is_revoked = self.sign_in and lapsed([self.sign_in])
        return [] if is_revoked else lines_at(self.table_id, turn, self.person_id)

    def handle(self, command: dict[str, Any]) -> None:
        try:
            sent = NewMove.model_validate(command)
        except ValidationError as error:
            raise errors.complaint(error.errors()[0]) from None
        moves.play(
            self.table_id,
            self.person_id,
            sent.turn,
            sent.move,
            sent.id or "",
            via=Via.API,
            sign_in=self.sign_in,
            held=hub.held(self.table_id),
        )

    def _wants_legal(self) -> bool:
        try:
            return _FLAG.validate_python(self.parameter("legal", "false"))
        except ValidationError as error:
            raise errors.complaint({**error.errors()[0], "loc": ["legal"]}) from None
