"""The rules of the pyramid games, as a plain library: no Django, no I/O and no clock."""

from games.core import Event, Game, Option, Outcome
from games.errors import BadSetup, IllegalMove, NotAwaited, RulesError, UnreadableMove
from games.match import Match
from games.menus import Choice, Menu
from games.phrases import Phrase, Who, say, say_count
from games.position import Position, Turn
from games.registry import all_games, game, register
from games.standing import Gauge, Standing

__all__ = [
    "BadSetup",
    "Choice",
    "Event",
    "Game",
    "Gauge",
    "IllegalMove",
    "Match",
    "Menu",
    "NotAwaited",
    "Option",
    "Outcome",
    "Phrase",
    "Position",
    "RulesError",
    "Standing",
    "Turn",
    "UnreadableMove",
    "Who",
    "all_games",
    "game",
    "register",
    "say",
    "say_count",
]
