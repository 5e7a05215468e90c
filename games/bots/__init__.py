"""Computer players for every game."""

from random import Random

from games.bots.core import LEVELS, TimeUp, Verdict
from games.errors import BadSetup
from games.phrases import say
from games.position import Position

__all__ = ["LEVELS", "TimeUp", "Verdict", "choose_move", "judge_move"]


def choose_move(position: Position, seat: int, level: str, rng: Random, time_up: TimeUp) -> str:
    """A legal move for an awaited seat, at one of `LEVELS`."""
    if level not in LEVELS:
        raise BadSetup(say("A bot's level must be one of: {levels}", levels=LEVELS))
    menu = position.menu(seat)
    bot = position.game.bot()
    if bot is None or level == "random":
        return rng.choice(list(menu.moves()))
    return bot.choose(position.state, seat, level, rng, time_up)


def judge_move(position: Position, seat: int, move: str, time_up: TimeUp) -> Verdict | None:
    """How much a legal move gave away, where the game's bot can tell."""
    bot = position.game.bot()
    return bot.judge(position.state, position.check(seat, move), time_up) if bot else None
