"""What reading a game gives: a record, or an error that says where it went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from games.errors import RulesError
from games.match import Match
from games.phrases import Phrase
from games.position import Position, Turn
from games.records._order import as_made
from games.records._tags import Tags


@dataclass(frozen=True, slots=True)
class Record:
    """A refereed game. `sealed` holds the moves that are still secret at its end, as in `Match`.

    `tags` are looked up in any letter case. `warnings` tell of what was read but not believed.
    """

    start: Position
    turns: tuple[Turn, ...] = ()
    tags: Mapping[str, str] = field(default_factory=Tags)
    sealed: tuple[tuple[int, str], ...] = ()
    warnings: tuple[Phrase, ...] = ()

    @property
    def position(self) -> Position:
        """The position after the last whole turn."""
        return self.turns[-1].position if self.turns else self.start

    @property
    def match(self) -> Match:
        """The game as it stands, ready for the next move."""
        return Match(self.position, self.sealed)

    @property
    def made(self) -> list[tuple[str, ...]]:
        """By turn, the moves made in it, as far as they are known: see `as_made`."""
        return as_made((turn.moves for turn in self.turns), self.match.fixed)

    def until(self, ply: int) -> "Record":
        """The game after its first `ply` turns, with any moves that were fixed by then."""
        earlier = replace(self, turns=self.turns[:ply], sealed=())
        if not (seats := earlier.position.fixed_seats):
            return earlier
        showing = next((turn for turn in self.turns[ply:] if not turn.position.fixed_seats), None)
        if showing is None:
            return replace(earlier, sealed=self.sealed)
        moves = (move.partition(":")[2] for move in showing.moves)
        return replace(earlier, sealed=tuple(zip(seats, moves, strict=False)))


class RecordError(RulesError):
    """A record that cannot be read. Its reason names the game's number, the line and the move."""
