"""What reading a game gives: a record, or an error that says where it went wrong."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile

from games.errors import RulesError
from games.match import Match
from games.phrases import Phrase
from games.position import Position, Turn
from games.records._order import as_made
from games.records._tags import Tags
from games.records._tree import Step, Tree


@dataclass(frozen=True, slots=True)
class Record:
    """A refereed game. `sealed` holds the moves that are still secret at its end, as in `Match`.

    `tags` are looked up in any letter case. `warnings` tell of what was read but not believed.
    The main line of `tree` always has one step for each of `made`.
    """

    start: Position
    turns: tuple[Turn, ...] = ()
    tags: Mapping[str, str] = field(default_factory=Tags)
    sealed: tuple[tuple[int, str], ...] = ()
    warnings: tuple[Phrase, ...] = ()
    tree: Tree = field(default_factory=Tree)

    def __post_init__(self) -> None:
        made = self.made
        pairs = zip(self.tree.line, made, strict=False)
        kept = [step for step, _ in takewhile(lambda pair: pair[0].moves == pair[1], pairs)]
        line = (*kept, *map(Step, made[len(kept) :]))
        object.__setattr__(self, "tree", self.tree._replace(line=line))

    @property
    def has_notes(self) -> bool:
        """Whether it has any comment, mark, drawing or variation."""
        return self.tree.has_notes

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
        # A record may begin while moves are fixed. Those were made before it.
        positions = (self.start, *(turn.position for turn in self.turns))
        held = sum(1 for _ in takewhile(lambda position: position.fixed_seats, positions))
        moves = [turn.moves for turn in self.turns]
        return [each[-1:] for each in moves[:held]] + as_made(moves[held:], self.match.fixed)

    def until(self, ply: int) -> "Record":
        """The game after its first `ply` turns, with any moves that were fixed by then."""
        turns = self.turns[:ply]
        if not (seats := (turns[-1].position if turns else self.start).fixed_seats):
            return replace(self, turns=turns, sealed=())
        showing = next((turn for turn in self.turns[ply:] if not turn.position.fixed_seats), None)
        if showing is None:
            return replace(self, turns=turns)
        moves = (move.partition(":")[2] for move in showing.moves)
        return replace(self, turns=turns, sealed=tuple(zip(seats, moves, strict=False)))


class RecordError(RulesError):
    """A record that cannot be read. Its reason names the game's number, the line and the move."""
