"""A line of analysis. Its address holds all of it, so sharing one is copying a link."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Game, Position, Turn, records
from games.records import Record
from icehouse.lib.refusals import Conflict, Invalid, Missing
from icehouse.study.queries import read_facing, whole_number
from icehouse.study.sources import Source, find_source, position_at, save_game

#: The most characters of moves in an address. A longer line is saved, and linked to by its id.
LONGEST_IN_A_LINK = 1500


@dataclass(frozen=True)
class Line:
    """Some turns, seen after the first `at`. The first `shared` are those of `source`."""

    record: Record
    at: int
    source: Source | None = None
    shared: int = 0
    facing: int = 0

    @staticmethod
    def read(game: Game[Any], query: Mapping[str, Any]) -> "Line":
        """The inverse of `url`. Raises a `Refusal` or a `RulesError`."""
        source = _source(game, query["from"]) if query.get("from") else None
        known = source.record if source else Record(_start(game, query))
        shared = min(whole_number(query, "ply", len(known.turns)), len(known.turns))
        moves = query.get("moves", "")
        if len(moves) > LONGEST_IN_A_LINK:
            raise Invalid(_("That is too many moves for a link. Import them as a record instead."))
        turns = known.turns[:shared] + records.follow(position_at(known, shared), moves).turns
        at = min(whole_number(query, "at", len(turns)), len(turns))
        return Line(Record(known.start, turns), at, source, shared, read_facing(query))

    @property
    def position(self) -> Position:
        return position_at(self.record, self.at)

    @property
    def played(self) -> tuple[Turn, ...]:
        """The turns that lead to the position in view."""
        return self.record.turns[: self.at]

    @property
    def fits_a_link(self) -> bool:
        return len(self._own_moves) <= LONGEST_IN_A_LINK

    def then(self, turn: Turn) -> "Line":
        """After one more turn. Any but the line's own next turn replaces the rest of it."""
        turns = self.record.turns
        if self.at < len(turns) and turns[self.at].moves == turn.moves:
            return replace(self, at=self.at + 1)
        record = Record(self.record.start, (*self.played, turn))
        return replace(self, record=record, at=self.at + 1, shared=min(self.shared, self.at))

    def saved(self) -> "Line":
        """The same line, with a short address."""
        return replace(self, source=save_game(self.record), shared=len(self.record.turns))

    def url(self, route: str = "study:analysis") -> str:
        return self.url_at(self.at, route)

    def url_at(self, ply: int, route: str = "study:analysis") -> str:
        return f"{reverse(route, args=[self.record.start.game.key])}?{self._query}at={ply}"

    @cached_property
    def _query(self) -> str:
        start = self.record.start
        query: dict[str, object] = {}
        if self.source:
            query = {"from": self.source.id, "ply": self.shared}
        elif start != Position.start(start.game):
            query = {"seats": start.seats, **dict(start.options)}
        if self._own_moves:
            query["moves"] = self._own_moves
        if self.facing:
            query["facing"] = self.facing
        return urlencode(query, safe=":/,") + "&" if query else ""

    @property
    def _own_moves(self) -> str:
        return move_text(self.record.turns[self.shared :])


def move_text(turns: tuple[Turn, ...]) -> str:
    """Turns as a record's moves, on one line."""
    return " ".join(move for turn in turns for move in turn.moves)


def _source(game: Game[Any], source_id: str) -> Source:
    source = find_source(source_id)
    if source.record.start.game.key != game.key:
        raise Missing(_("There is no game at this address."))
    if source.is_live:
        raise Conflict(_("A game can be analysed only once it is over."))
    return source


def _start(game: Game[Any], query: Mapping[str, Any]) -> Position:
    options = {option.key: query[option.key] for option in game.options if option.key in query}
    return Position.start(game, whole_number(query, "seats", game.seat_counts[0]), **options)
