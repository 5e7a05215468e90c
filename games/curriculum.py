"""A game's whole lesson, set up and ready to be tried."""

from functools import cache
from typing import Any

from games.core import Game
from games.lessons import Exercise, Variation
from games.match import Match
from games.position import Position
from games.records import follow


@cache
def curriculum(game: Game[Any]) -> tuple[tuple[Exercise, Match], ...]:
    """Each exercise with the match in which it is set: the default game's, then the variants'."""
    steps = (*(Variation((), exercise) for exercise in game.lesson()), *game.variant_lesson())
    return tuple(
        (exercise, follow(Position.start(game, None, **dict(options)), exercise.moves).match)
        for options, exercise in steps
    )
