"""A game's lessons, set up and ready to be tried."""

from functools import cache
from typing import Any

from games.core import Game
from games.lessons import Exercise, Variation
from games.match import Match
from games.position import Position
from games.records import follow

#: The lessons by number: how to play, and how to play well.
BASICS, STRATEGY = LESSONS = (1, 2)


@cache
def curriculum(game: Game[Any], lesson: int = BASICS) -> tuple[tuple[Exercise, Match], ...]:
    """Each exercise with the match in which it is set: the default game's, then the variants'."""
    usual, variants = {
        BASICS: (game.lesson(), game.variant_lesson()),
        STRATEGY: (game.strategy_lesson(), ()),
    }[lesson]
    steps = (*(Variation((), exercise) for exercise in usual), *variants)
    return tuple(
        (exercise, follow(Position.start(game, None, **dict(options)), exercise.moves).match)
        for options, exercise in steps
    )
