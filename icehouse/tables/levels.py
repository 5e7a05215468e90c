"""The levels at which the computer can be seated."""

from typing import Any

from django.utils.translation import gettext as _

from games import Game
from games.bots import ladder
from icehouse.lib.refusals import Invalid


def known_levels(game: Game[Any]) -> tuple[str, ...]:
    """The game's ladder, below which programs may also ask for random moves."""
    return ("random", *ladder(game))


def require_level(game: Game[Any], level: str) -> None:
    """Raises `Invalid`."""
    if level not in known_levels(game):
        levels = ", ".join(known_levels(game))
        raise Invalid(_("A bot's level must be one of: %(levels)s.") % {"levels": levels})
