"""Computer players for every game, and the analysis of positions."""

from dataclasses import replace
from random import Random
from typing import Any

from games.bots.analysis import Analysis, Comparison, Limit
from games.bots.engine_bot import EngineBot
from games.bots.levels import LEVELS, level_name
from games.bots.node_bot import NodeBot
from games.core import Bot, Game, TimeUp
from games.engine import search as _search
from games.engine.game_node import GameNode
from games.errors import BadSetup
from games.phrases import say
from games.position import Position

__all__ = [
    "LEVELS",
    "Analysis",
    "Bot",
    "Comparison",
    "GameNode",
    "Limit",
    "NodeBot",
    "TimeUp",
    "after_pass",
    "analyse",
    "best_capture",
    "best_moves",
    "can_analyse",
    "choose_move",
    "compare_move",
    "is_compiled",
    "ladder",
    "level_name",
    "rank_moves",
]


def ladder(game: Game[Any]) -> tuple[str, ...]:
    """A game's levels above `random`, the weakest first. They include the rest of `LEVELS`."""
    bot = game.bot()
    return tuple(bot.ladder) if isinstance(bot, EngineBot) else LEVELS[1:]


def choose_move(
    position: Position,
    seat: int,
    level: str,
    rng: Random,
    time_up: TimeUp,
    fixed: str | None = None,
) -> str:
    """A legal move for an awaited seat, at `random` or a level of the game's `ladder`.

    `fixed` is that seat's fixed move.
    """
    if level not in (levels := ("random", *ladder(position.game))):
        raise BadSetup(say("A bot's level must be one of: {levels}", levels=levels))
    menu = position.menu(seat)
    bot = position.game.bot()
    if bot is None or level == "random":
        return rng.choice(list(menu.moves()))
    return bot.choose(position.state, seat, level, rng, time_up, fixed)


def can_analyse(game: Game[Any]) -> bool:
    """Whether the engine knows a game."""
    return isinstance(game.bot(), EngineBot)


def analyse(position: Position, limit: Limit, *, pips_only: bool = False) -> Analysis | None:
    """The best line found. `None` if the game is over, or is not one that the engine knows.

    With `pips_only` nothing is estimated: a score is the lead that best play gives after `depth`
    turns and two more, in each of which the mover either captures or ends the count.
    """
    engine = _engine(position, pips_only)
    return engine.analyse(position.state, limit) if engine else None


def compare_move(position: Position, move: str, limit: Limit) -> Comparison | None:
    """A legal move beside the best one found. `None` where `analyse` gives none."""
    if engine := _engine(position):
        return engine.compare(position.state, position.check(position.awaited[0], move), limit)
    return None


def rank_moves(
    position: Position, limit: Limit, within: float = 0, *, pips_only: bool = False
) -> tuple[Analysis, ...]:
    """Every legal move that is no more than `within` pips behind the best, the best first."""
    engine = _engine(position, pips_only)
    return engine.rank(position.state, limit, within) if engine else ()


def best_moves(position: Position, limit: Limit, count: int = 3) -> tuple[Analysis, ...]:
    """The best few moves that are different ideas, the best first, all seen to the same depth."""
    engine = _engine(position)
    return engine.shortlist(position.state, limit, count) if engine else ()


def best_capture(position: Position, limit: Limit) -> str | None:
    """The move that wins outright, or else nets the most pips at once, if any does.

    The search only chooses between equals.
    """
    engine = _engine(position)
    return engine.best_capture(position.state, limit) if engine else None


def after_pass(position: Position) -> Position | None:
    """The position if the mover did nothing, in which the opponent's threats can be played.

    `None` if the opponent would have no move, or the game's bot cannot tell.
    """
    engine = _engine(position)
    if not engine or (state := engine.after_pass(position.state)) is None:
        return None
    passed = replace(position, state=state)
    return None if passed.outcome else passed


def is_compiled() -> bool:
    """Whether the engine runs as machine code. If not, it finds the same, but far more slowly."""
    return not _search.__file__.endswith(".py")


def _engine(position: Position, pips_only: bool = False) -> EngineBot[Any] | None:
    bot = position.game.bot()
    if not isinstance(bot, EngineBot) or position.outcome:
        return None
    return bot.counting_pips() if pips_only else bot
