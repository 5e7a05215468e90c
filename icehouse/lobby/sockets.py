"""The lobby's socket: its live games as a wall, and its other cards as they change."""

import json
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from channels.db import database_sync_to_async as in_database
from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.http import urlencode

from icehouse.lib.topics import LOBBY, announce
from icehouse.live.sockets import FromBrowser
from icehouse.live.wall import WallSocket
from icehouse.lobby import sections
from icehouse.lobby.cards import cards
from icehouse.lobby.sections import Query
from icehouse.notices.causes import people_of
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.selectors import revisions

_SHOWN = {
    Kind.CREATED,
    Kind.JOINED,
    Kind.STOOD_UP,
    Kind.REMOVED,
    Kind.STARTED,
    Kind.ENDED,
    Kind.RENAMED,
}

#: Each card's table and revision.
_Cards = frozenset[tuple[str, int]]


class _Redrawn(NamedTuple):
    message: str
    #: Those with a part in these tables, to whom the cards look different.
    people: set[int]


def table_changing(table: Table, entries: Sequence[Entry], **_: Any) -> None:
    if table.listed and any(entry.kind in _SHOWN for entry in entries):
        announce(LOBBY)


class LobbySocket(FromBrowser, WallSocket):
    """It carries all that an open page needs, so that no change has every tab ask at once."""

    audience: Query
    shows_the_person = False
    is_public = True
    _cards: _Cards = frozenset()

    def standing(self) -> Query:
        return Query.read(QueryDict(urlencode(self.scope["url_route"]["kwargs"])))

    def topics(self) -> list[str]:
        return [LOBBY]

    def render(self) -> str:
        lists = sections.lobby(self.audience)
        ids = {section.key: section.table_ids for section in lists}
        return json.dumps(
            {
                "whole": True,
                "tables": ids.pop("playing", []),
                "lineup": sections.lineup(lists, sections.programs(self.audience)),
                "cards": revisions([key for some in ids.values() for key in some]),
            },
            sort_keys=True,
        )

    async def show(self, message: str) -> None:
        before, self._cards = self._cards, _cards_in(message)
        await super().show(message)
        if not (outdated := before - self._cards):
            return
        shared = _drawings_after(message)
        if (key := (outdated, self.language)) not in shared:
            shared[key] = await in_database(_redraw)(outdated, None)
        redrawn = shared[key]
        if self.person_id in redrawn.people:
            redrawn = await in_database(_redraw)(outdated, self.person_id)
        await self.deliver(redrawn.message)


def _redraw(outdated: _Cards, person_id: int | None) -> _Redrawn:
    """These cards as they now are, even if they have left the lists."""
    drawn = cards([table_id for table_id, _revision in outdated], person_id).values()
    html = [render_to_string("lobby/card.html", {"card": card}) for card in drawn]
    people = {person for card in drawn for person in people_of(card.table)}
    return _Redrawn(json.dumps({"redrawn": html}), people)


@lru_cache(maxsize=16)
def _cards_in(message: str) -> _Cards:
    return frozenset(json.loads(message)["cards"].items())


@lru_cache(maxsize=16)
def _drawings_after(message: str) -> dict[tuple[_Cards, str], _Redrawn]:
    """Where the sockets that are sent one message keep the cards that they share."""
    return {}
