"""What to show of a game before anything stands on its board."""

from functools import lru_cache
from typing import Any

from games import Game, Position, records
from games.scene import Scene


@lru_cache(maxsize=64)
def sample_scene(game: Game[Any]) -> Scene:
    """A typical position of a game."""
    return records.follow(Position.start(game), game.sample).position.scene()
