"""A bot takes its turn."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from random import Random

from channels.db import database_sync_to_async

from games.bots import choose_move
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.refusals import Conflict
from icehouse.tables.services import moves
from icehouse.tables.services.timers import BotTurn

LONGEST_THOUGHT = 1.8
#: An instant reply would land before the player has seen their own move.
_SHORTEST_PAUSE = 0.4
_MOVES_TO_BUDGET_FOR = 30


def thinking_time(seconds_left: float | None) -> float:
    if seconds_left is None:
        return LONGEST_THOUGHT
    return min(LONGEST_THOUGHT, seconds_left / _MOVES_TO_BUDGET_FOR)


async def take_turn(turn: BotTurn) -> None:
    seconds = thinking_time(turn.seconds_left)
    not_before = time.monotonic() + min(_SHORTEST_PAUSE, seconds)
    question = partial(
        choose_move, turn.position, turn.seat, turn.level, Random(), fixed=turn.fixed
    )
    move = await bot_pool.think(question, seconds)
    await asyncio.sleep(not_before - time.monotonic())
    with suppress(Conflict):  # The game went on meanwhile: a takeback, say.
        await database_sync_to_async(moves.play_for_bot)(turn.table_id, turn.seat, turn.turn, move)
