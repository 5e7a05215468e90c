"""A line of play on the analysis board. Its address holds all of it, so a link shares it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Game, Match, Position, RulesError, Turn, records
from games.records import Record
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Conflict, Invalid, Missing
from icehouse.study.queries import read_facing, whole_number
from icehouse.study.sources import Names, Source, find_source, position_at, save_game

#: The most characters of moves in an address. A longer line is saved, and linked to by its id.
LONGEST_IN_A_LINK = 1500


@dataclass(frozen=True)
class AnalysisLine:
    """Some turns, seen after the first `at`. The first `shared` are those of `source`."""

    record: Record
    at: int
    source: Source | None = None
    shared: int = 0
    facing: int = 0

    @staticmethod
    def along(source: Source, ply: int, facing: int = 0) -> "AnalysisLine":
        """A game's own turns, seen after `ply` of them."""
        known = len(source.playable.turns)
        return AnalysisLine(source.playable, min(ply, known), source, known, facing)

    @staticmethod
    def read(game: Game[Any], query: Mapping[str, Any]) -> "AnalysisLine":
        """The inverse of `url`. Raises a `Refusal` or a `RulesError`."""
        source = _source(game, query["from"]) if query.get("from") else None
        known = source.playable if source else Record(_start(game, query))
        shared = min(whole_number(query, "ply", len(known.turns)), len(known.turns))
        moves = query.get("moves", "")
        if len(moves) > LONGEST_IN_A_LINK:
            raise Invalid(_("That is too many moves for a link. Import them as a record instead."))
        try:
            own = records.follow(known.until(shared).match, moves)
        except RulesError as error:
            if source and source.is_live:
                raise Conflict(_("These moves no longer follow from the game.")) from error
            raise
        turns = known.turns[:shared] + own.turns
        at = min(whole_number(query, "at", len(turns)), len(turns))
        return AnalysisLine(
            Record(known.start, turns, sealed=own.match.fixed),
            at,
            source,
            shared,
            read_facing(query),
        )

    @property
    def position(self) -> Position:
        return position_at(self.record, self.at)

    @property
    def match(self) -> Match:
        """The game in view, ready for a move."""
        return self.record.until(self.at).match

    @property
    def played(self) -> tuple[Turn, ...]:
        """The turns that lead to the position in view."""
        return self.record.turns[: self.at]

    @property
    def is_live(self) -> bool:
        """Whether it branches from a game in progress."""
        return self.source is not None and self.source.is_live

    @property
    def fits_a_link(self) -> bool:
        return len(self._own_moves) <= LONGEST_IN_A_LINK

    def names(self, ply: int) -> Names:
        """What the story of a turn calls each seat. Only a game's own turns have players."""
        return self.source.names(ply) if self.source and ply <= self.shared else colour_name

    def then(self, turns: Sequence[Turn]) -> "AnalysisLine":
        """After more turns, which leave no move hidden. Any but its own replace the rest of it."""
        at = self.at + len(turns)
        own = self.record.turns[self.at : at]
        if [turn.moves for turn in own] == [turn.moves for turn in turns]:
            return replace(self, at=at)
        record = Record(self.record.start, (*self.played, *turns))
        return replace(self, record=record, at=at, shared=min(self.shared, self.at))

    def saved(self) -> "AnalysisLine":
        """The same line, with a short address. Raises `Conflict` if that would hide a live game."""
        if self.is_live:
            raise Conflict(_("That is too many moves to try on a game in progress."))
        return replace(self, source=save_game(self.record), shared=len(self.record.turns))

    def url(self, route: str = "study:analysis") -> str:
        return self.url_at(self.at, route)

    def url_at(self, ply: int, route: str = "study:analysis") -> str:
        return f"{reverse(route, args=[self.record.start.game.key])}?{self._query}at={ply}"

    def url_with(self, moves: Sequence[str]) -> str:
        """Where `moves` follow the position in view, seen after the first. Empty if too long."""
        shared = min(self.shared, self.at)
        own = move_text([*self.record.made[shared : self.at], moves])
        if len(own) > LONGEST_IN_A_LINK:
            return ""
        address = reverse("study:analysis", args=[self.record.start.game.key])
        return f"{address}?{self._query_for(shared, own)}at={self.at + 1}"

    @cached_property
    def _query(self) -> str:
        return self._query_for(self.shared, self._own_moves)

    def _query_for(self, shared: int, moves: str) -> str:
        start = self.record.start
        query: dict[str, object] = {}
        if self.source:
            query = {"from": self.source.id, "ply": shared}
        elif start != Position.start(start.game):
            query = {"seats": start.seats, **dict(start.options)}
        if moves:
            query["moves"] = moves
        if self.facing:
            query["facing"] = self.facing
        return urlencode(query, safe=":/,") + "&" if query else ""

    @property
    def _own_moves(self) -> str:
        return move_text(self.record.made[self.shared :])


def move_text(made: Iterable[Sequence[str]]) -> str:
    """The moves made in some turns, as a record has them, on one line."""
    return " ".join(move for moves in made for move in moves)


def _source(game: Game[Any], source_id: str) -> Source:
    source = find_source(source_id)
    if source.record.start.game.key != game.key:
        raise Missing(_("There is no game at this address."))
    return source


def _start(game: Game[Any], query: Mapping[str, Any]) -> Position:
    options = {option.key: query[option.key] for option in game.options if option.key in query}
    return Position.start(game, whole_number(query, "seats", game.seat_counts[0]), **options)
