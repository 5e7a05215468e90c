"""What to show of a game before anything stands on its board."""

import logging
from functools import lru_cache
from typing import Any

from games import Game, Position, RulesError, records
from games.scene import Scene

_log = logging.getLogger(__name__)


@lru_cache(maxsize=64)
def sample_scene(game: Game[Any]) -> Scene:
    """A typical position of a game, or its start if the sample cannot be played.

    The home page shows every game, so one whose rules are not deterministic must not fail it.
    """
    start = Position.start(game)
    try:
        return records.follow(start, game.sample).position.scene()
    except RulesError as error:
        _log.error("The sample of %s cannot be played. %s", game.key, error)
        return start.scene()
