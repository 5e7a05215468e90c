"""A lesson's exercises: a position, one thing to do, and words for each way it can go."""

from collections.abc import Callable
from typing import NamedTuple

from games.phrases import Phrase
from games.position import Turn


class Exercise(NamedTuple):
    """One step of a lesson, for seat 1 of a game with the default options.

    `moves` lead to the position, as in a record; they end with any moves that the other seats
    have sealed. `mistake` looks at the turn that the learner's move completed, and says what is
    wrong with it, or returns `None` if it does the task. `answer` is one move that does.
    """

    title: Phrase
    explanation: Phrase
    task: Phrase
    moves: str
    answer: str
    mistake: Callable[[Turn], Phrase | None]
    praise: Phrase


class Variation(NamedTuple):
    """An exercise that is set in a game with other `options` than the default."""

    options: tuple[tuple[str, str], ...]
    exercise: Exercise
