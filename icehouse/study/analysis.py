"""The one board on which a game is replayed, analysed and reviewed: a tree, seen at one node."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from games import IllegalMove, Match, Position, Turn, records, say
from games.records import Record
from icehouse.lib.i18n import colour_name
from icehouse.study.sources import Names, Source
from icehouse.study.tree import ROOT, Moves, Tree

_NOT_ONE_TURN = say("These moves do not make one turn")


@dataclass(frozen=True)
class Analysis:
    source: Source
    tree: Tree
    node: str = ROOT
    facing: int = 0
    #: Whose tree it is. Without one, the tree is in the address.
    study_id: str = ""

    @classmethod
    def along(cls, source: Source, ply: int, facing: int = 0) -> Self:
        """A game's own turns, seen after `ply` of them."""
        return cls(source, source.tree, source.node_at(ply), facing)

    def at(self, node: str) -> Self:
        return replace(self, node=node)

    @cached_property
    def path(self) -> list[str]:
        return self.tree.path(self.node)

    @property
    def ply(self) -> int:
        return len(self.path) - 1

    @cached_property
    def shared(self) -> int:
        """How many turns of its path are the game's own."""
        plies = self.source.plies
        return next(plies[key] for key in reversed(self.path) if key in plies)

    @cached_property
    def record(self) -> Record:
        """The game that leads to the position in view."""
        known = self.source.record.until(self.shared)
        match, turns = known.match, []
        for key in self.path[self.shared + 1 :]:
            turn, match = after(match, self.tree.nodes[key].moves)
            turns.append(turn)
        return Record(known.start, (*known.turns, *turns), known.tags, match.sealed)

    @property
    def position(self) -> Position:
        return self.record.position

    @property
    def is_playable(self) -> bool:
        """False where a table still hides moves that led here."""
        return self.node not in self.source.hidden

    def names(self, node: str) -> Names:
        """What the story of a turn calls each seat. Only a game's own turns have players."""
        ply = self.source.plies.get(node)
        return colour_name if ply is None else self.source.names(ply)

    def then(self, turns: Sequence[Moves], seen_after: int | None = None) -> Self:
        """With more turns, which have been refereed. It is seen after some of them, or all."""
        tree, ids = self.tree.extended(self.node, turns)
        return replace(self, tree=tree, node=[self.node, *ids[:seen_after]][-1])

    def following(self, moves: str, seen_after: int | None = None) -> Self:
        """As `then`, from moves as a record has them. Raises `RulesError`."""
        return self.then(records.follow(self.record.match, moves).made, seen_after)


# Each request walks from the game to its node again.
@lru_cache(maxsize=4096)
def after(match: Match, moves: Moves) -> tuple[Turn, Match]:
    """The turn that a node's moves make. Raises `RulesError`, also for another spelling."""
    made = records.follow(match, " ".join(moves))
    if made.made != [moves] or made.match.pending:
        raise IllegalMove(_NOT_ONE_TURN)
    return made.turns[0], made.match


def move_text(made: Iterable[Sequence[str]]) -> str:
    """The moves made in some turns, as a record has them, on one line."""
    return " ".join(move for moves in made for move in moves)
