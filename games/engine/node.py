"""What the search needs of a position, on whole numbers. Values are from the mover's side.

Only compiled classes can subclass it once it is compiled. Plain Python has `GameNode`.
"""

from abc import abstractmethod
from typing import Final

from games.engine.moves import Moves
from games.engine.native import i64, mypyc_attr

#: The worth of one pip.
PIP: Final = 100
#: The worth of a game that is won outright. Each turn that the win takes costs 1.
WIN: Final = 10_000
#: No lead is as large as this, and every forced win is larger.
WON: Final = 9_000
INFINITY: Final = 10_001
#: What `Node.result` gives where it takes a search to tell.
UNKNOWN: Final = 20_000

#: How many of its safe moves a node lists: one of each kind, also those that threaten, or all.
SAMPLE: Final = 0
THREATS: Final = 1
ALL: Final = 2


@mypyc_attr(acyclic=True)
class Node:
    """A position that never changes. A method given `spare` may overwrite that list."""

    @abstractmethod
    def key(self) -> i64:
        """A hash of 62 bits."""

    @abstractmethod
    def turns_left(self) -> i64:
        """The game is surely over after so many turns."""

    @abstractmethod
    def is_over(self, spare: Moves) -> bool: ...

    @abstractmethod
    def result(self, spare: Moves) -> i64:
        """The exact value, at least of a game that is over. Otherwise `UNKNOWN`."""

    @abstractmethod
    def lead(self) -> i64:
        """The mover's score less the opponent's, as a value."""

    @abstractmethod
    def stage(self) -> i64:
        """How far the game has come, from 0 to `games.engine.weights.LAST_STAGE`."""

    @abstractmethod
    def prospects(self, weights: bytes) -> i64:
        """What the board promises beyond the lead: a sum of weights, so that they can be fitted."""

    @abstractmethod
    def is_all_but_over(self) -> bool:
        """Whether the mover can score with this move alone."""

    @abstractmethod
    def add_captures(self, moves: Moves, batch: i64) -> bool:
        """Add a batch of the moves that score, ranked and sorted by gain. True if more follow."""

    @abstractmethod
    def add_others(self, moves: Moves, batch: i64) -> bool:
        """Add one batch of the other legal moves, ranked by a guess. Says whether more follow."""

    def add_safe(self, moves: Moves, breadth: i64) -> None:
        """Add other moves that leave nothing to capture. Only `Habits.is_choosy` needs it."""
        raise NotImplementedError

    @abstractmethod
    def best_gain(self, spare: Moves) -> i64:
        """The highest rank among the captures, or 0."""

    @abstractmethod
    def surely_allows(self, move: i64) -> bool:
        """Whether another node's move is legal here. It may say no where that is slow to tell."""

    @abstractmethod
    def after(self, move: i64) -> "Node": ...

    @abstractmethod
    def after_waiting(self) -> "Node | None":
        """The node if the mover could do nothing, unless having to move may be what hurts."""
