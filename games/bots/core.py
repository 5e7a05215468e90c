"""What a computer player is. The rules keep no clock, so the caller says when to stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Generic

from games.core import State

LEVELS = ("random", "easy", "medium", "hard")

#: Asked every millisecond or so of thought; true once the bot must answer with what it has.
TimeUp = Callable[[], bool]


class Bot(ABC, Generic[State]):
    """A game's computer player. It is given the public state, and so never another's secret."""

    @abstractmethod
    def choose(
        self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp, fixed: str | None
    ) -> str:
        """A legal move at `easy`, `medium` or `hard`. `fixed` is the seat's own fixed move."""
