"""What reading a game gives: a record, or an error that says where it went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.errors import RulesError
from games.match import Match
from games.position import Position, Turn
from games.records._tags import Tags


@dataclass(frozen=True, slots=True)
class Record:
    """A refereed game. `sealed` holds the moves of a last turn that is not complete.

    `tags` are looked up in any letter case.
    """

    start: Position
    turns: tuple[Turn, ...] = ()
    tags: Mapping[str, str] = field(default_factory=Tags)
    sealed: tuple[tuple[int, str], ...] = ()

    @property
    def position(self) -> Position:
        """The position after the last whole turn."""
        return self.turns[-1].position if self.turns else self.start

    @property
    def match(self) -> Match:
        """The game as it stands, ready for the next move."""
        return Match(self.position, self.sealed)


class RecordError(RulesError):
    """A record that cannot be read. Its reason names the game's number, the line and the move."""
