"""The worker's part in reviews: it judges queued moves in the time that bots leave free."""

import asyncio
import logging
import time
from collections.abc import Sized
from concurrent.futures import BrokenExecutor
from functools import partial

from channels.db import database_sync_to_async as in_database

from games import Position
from games.bots import Verdict, judge_move
from icehouse.lib.background import repeat
from icehouse.lib.bot_pool import bot_pool
from icehouse.study import reviews
from icehouse.study.models import Judgement

_log = logging.getLogger(__name__)

THINKING_SECONDS = 0.3
#: On a site whose bots never rest, a review still gets a turn this often.
PATIENCE_SECONDS = 3.0
_POLL_SECONDS = 0.5
_GLANCE_SECONDS = 0.05


async def run(bots_at_work: Sized) -> None:
    """Judge moves until cancelled."""
    await repeat(partial(judge_queue, bots_at_work), _POLL_SECONDS)


async def judge_queue(bots_at_work: Sized) -> None:
    """Judge moves until none is due."""
    while judgement := await in_database(reviews.claim)():
        await _give_way(bots_at_work)
        await in_database(reviews.settle)(judgement, await _judge(judgement))


async def _give_way(bots_at_work: Sized) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while len(bots_at_work) and time.monotonic() < deadline:
        await asyncio.sleep(_GLANCE_SECONDS)


async def _judge(judgement: Judgement) -> Verdict | None:
    try:
        position = Position.load(judgement.table.rules, judgement.stored_position)
        question = partial(judge_move, position, judgement.seat, judgement.move)
        return await bot_pool.think(question, THINKING_SECONDS)
    except BrokenExecutor:
        raise  # Not this move's fault: it comes round again when its lease ends.
    except Exception:
        _log.exception("Move %s cannot be judged", judgement)
        return None
