"""How a game is best searched. `tests/benchmarks/habits.py` measures what each habit is worth."""

from typing import NamedTuple

#: As a margin or a count, so large that its short cut is never taken.
NEVER = 1 << 30


class Habits(NamedTuple):
    """The search's short cuts. None is taken where it can see to the end of the game."""

    #: From `games.engine.weights.by_stage`.
    weights: list[bytes]
    #: How many captures in a row are followed past the depth.
    exchange: int
    #: A move that captures nothing is taken to gain no more than this, on the last turn seen.
    futility: int
    #: A position that holds even if its mover waits is searched so many turns less. 0 is never.
    waiting: int
    #: After so many moves, the rest are first searched a turn less; after six times that, two.
    patience: int
    #: A mover who is in no trouble tries this many moves, times the depth squared.
    width: int
    #: Whether moves that refuted others are tried first.
    learns: bool
    #: Whether it tries `Node.add_safe`'s moves first, and the rest only if it can afford a loss.
    is_choosy: bool = False
    #: How often it asks whether time is up. A power of two, since a mask is quicker than division.
    nodes_per_poll: int = 512
