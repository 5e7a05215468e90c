"""A lesson's exercises: a position, one thing to do, and words for each way it can go."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.phrases import Phrase


class Exercise(NamedTuple):
    """One step of a lesson, for seat 1 of a game with the default options.

    `moves` lead to the position, as in a record; they end with any moves that the other seats
    have sealed. `mistake` looks at the `Turn` that the learner's move completed, and says what is
    wrong with it, or returns `None` if it does the task. `answer` is one move that does.
    """

    title: Phrase
    explanation: Phrase
    task: Phrase
    moves: str
    answer: str
    # `Turn` cannot be imported here: it holds a position, whose game holds its exercises.
    mistake: Callable[[Any], Phrase | None]
    praise: Phrase


class Variation(NamedTuple):
    """An exercise that is set in a game with other `options` than the default."""

    options: tuple[tuple[str, str], ...]
    exercise: Exercise
