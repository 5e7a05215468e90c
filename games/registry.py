"""The games that exist. Adding one is one line here."""

from typing import Any

from games.ambush import Ambush
from games.antshouse import Antshouse
from games.core import Game
from games.errors import BadSetup
from games.phrases import say
from games.quicksand import Quicksand

_GAMES: dict[str, Game[Any]] = {}


def register(new: Game[Any]) -> None:
    """Make a game known to records, bots and the site."""
    _GAMES[new.key] = new


def all_games() -> tuple[Game[Any], ...]:
    """Every registered game, in order."""
    return tuple(_GAMES.values())


def game(key: str) -> Game[Any]:
    """The game with this key. Raises `BadSetup`."""
    try:
        return _GAMES[key]
    except KeyError:
        reason = say("There is no game “{key}”. The games are: {keys}", key=key, keys=(*_GAMES,))
        raise BadSetup(reason) from None


register(Ambush())
register(Quicksand())
register(Antshouse())
