"""Lends the fourth game to one test, and leaves the registry as it was."""

from contextlib import contextmanager
from unittest.mock import patch

from games import register, registry
from tests.fourth_game.three_in_a_row import ThreeInARow


@contextmanager
def fourth_game():
    with patch.dict(registry._GAMES):
        register(ThreeInARow())
        yield registry.game(ThreeInARow.key)
