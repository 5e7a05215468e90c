"""The websocket: a table as `GET` gives it, at once and after every change."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import parse_qsl

from channels.db import database_sync_to_async
from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from icehouse.api import errors, tokens
from icehouse.api.inputs import NewMove
from icehouse.api.presenters import table_json
from icehouse.lib.i18n import preferred_language
from icehouse.live.feeds import Feed
from icehouse.live.sockets import TableSocket
from icehouse.tables.models import Entry, Table
from icehouse.tables.services import moves

_FLAG = TypeAdapter(bool)


class TableFeed(Feed):
    legal = False
    _version = -1

    def snapshot(self, table: Table, now: int) -> str:
        self._version = table.version
        return to_json(table_json(table, self.viewer, now, legal=self.legal)).decode()

    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str | None:
        return None if table.version == self._version else self.snapshot(table, now)


class LegalFeed(TableFeed):
    legal = True


class Stream(TableSocket):
    """It reads no cookie, so a page of any origin may open it and gains nothing by that."""

    def read_language(self) -> str:
        return preferred_language(self.header(b"accept-language"))

    async def identify(self) -> None:
        self.feed = LegalFeed if _wants_legal(self.scope["query_string"]) else TableFeed
        if authorization := self.header(b"authorization"):
            holder = database_sync_to_async(tokens.holder)
            self.person_id = await holder(self.table_id, authorization)

    def obey(self, command: dict[str, Any]) -> None:
        try:
            sent = NewMove.model_validate(command)
        except ValidationError as error:
            raise errors.complaint(error.errors()[0]) from None
        moves.play(self.table_id, self.person_id, sent.turn, sent.move, sent.id or "")


def _wants_legal(query: bytes) -> bool:
    try:
        return _FLAG.validate_python(dict(parse_qsl(query.decode("latin-1"))).get("legal", False))
    except ValidationError as error:
        raise errors.complaint({**error.errors()[0], "loc": ["legal"]}) from None
