"""Reading what a study page's address asks for."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

import games
from games import BadSetup, Game
from icehouse.lib.refusals import Invalid, Missing

LONGEST_MOVE = 100
_MOST_DIGITS = 9


def find_game(key: str) -> Game[Any]:
    """Raises `Missing`."""
    try:
        return games.game(key)
    except BadSetup as error:
        raise Missing(error.reason) from error


def whole_number(query: Mapping[str, Any], name: str, default: int) -> int:
    """Raises `Invalid`."""
    text = str(query.get(name) or default)
    if not (text.isascii() and text.isdecimal() and len(text) <= _MOST_DIGITS):
        raise Invalid(_("“%(name)s” must be a whole number.") % {"name": name})
    return int(text)


def read_facing(query: Mapping[str, Any]) -> int:
    """The angle by which the board is turned, in whole quarters."""
    return whole_number(query, "facing", 0) // 90 % 4 * 90


def turned(facing: int) -> str:
    """The query that `read_facing` reads."""
    return f"?facing={facing}" if facing else ""
