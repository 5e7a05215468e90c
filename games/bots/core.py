"""What a computer player is. The rules keep no clock, so the caller says when to stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Generic, NamedTuple

from games.core import State

LEVELS = ("random", "easy", "medium", "hard")

#: Asked every millisecond or so of thought; true once the bot must answer with what it has.
TimeUp = Callable[[], bool]


class Verdict(NamedTuple):
    """A played move beside the best one found. `loss` is the difference, in points."""

    best: str
    loss: float


class Bot(ABC, Generic[State]):
    """A game's computer player. It is given the public state, and so never another's secret."""

    @abstractmethod
    def choose(self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp) -> str:
        """A legal move at level `easy`, `medium` or `hard`."""

    def choose_knowing(
        self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp, fixed: str
    ) -> str:
        """The same, for a seat that is reminded of the move that it `fixed` in an earlier turn."""
        return self.choose(state, seat, level, rng, time_up)

    def judge(self, state: State, move: str, time_up: TimeUp) -> Verdict | None:
        """How much a move gave away. `None` in a game where one move cannot be judged alone."""
        return None
