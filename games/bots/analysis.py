"""What the engine is asked, and what it answers."""

import time
from dataclasses import dataclass

from games.core import TimeUp


@dataclass(frozen=True)
class Limit:
    """When to stop thinking: at the first of these. By `nodes` or `depth`, a result repeats."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    time_up: TimeUp | None = None

    def __post_init__(self) -> None:
        if all(each is None for each in (self.seconds, self.nodes, self.depth, self.time_up)):
            raise ValueError("A limit needs seconds, nodes, a depth or a time_up")


@dataclass(frozen=True)
class Analysis:
    """A line of play, and its `score` in pips for the seat that is to move.

    `depth` is how many turns the search saw. If `is_exact`, best play ends with that score.
    """

    score: float
    line: tuple[str, ...]
    depth: int
    nodes: int
    is_exact: bool

    @property
    def best(self) -> str:
        """The line's first move."""
        return self.line[0]


@dataclass(frozen=True)
class Comparison:
    """A played move beside the best one found, both seen to the same depth."""

    best: Analysis
    played: Analysis

    @property
    def loss(self) -> float:
        """What the move gave away, in pips."""
        return round(self.best.score - self.played.score, 2)


def started(limit: Limit) -> TimeUp:
    """Start a limit's clock."""
    time_up = limit.time_up or bool
    if limit.seconds is None:
        return time_up
    deadline = time.monotonic() + limit.seconds
    return lambda: time_up() or time.monotonic() >= deadline
