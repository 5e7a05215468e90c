"""The worker. It keeps nothing that matters in memory, so any number may run, or die."""

import asyncio
import logging

from channels.db import database_sync_to_async as in_database

from icehouse.lib.background import repeat, spawn
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.database import OUTAGES
from icehouse.live.relay import relay
from icehouse.tables.services import timers
from icehouse.worker import bots
from icehouse.worker.jobs import JobRunner

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.2
_TABLES_PER_POLL = 100

_thinking: set[tuple[str, int, int]] = set()


async def run() -> None:
    """Serve clocks, bots, expiry and jobs until cancelled."""
    relay.start()
    try:
        await asyncio.gather(repeat(_wake_tables, _POLL_SECONDS), JobRunner().run())
    finally:
        bot_pool.stop()


async def _wake_tables() -> None:
    outage = None
    for table_id in await in_database(timers.due_tables)(_TABLES_PER_POLL):
        try:
            turns = await in_database(timers.wake)(table_id)
        except OUTAGES as error:  # It may be this table's lock alone, so the others are tried.
            outage = error
            continue
        except Exception:
            _log.exception("Table %s cannot be woken", table_id)
            await in_database(timers.postpone)(table_id)
            continue
        for turn in turns:
            if (key := (turn.table_id, turn.turn, turn.seat)) not in _thinking:
                _thinking.add(key)
                spawn(_play(key, turn))
    if outage:
        raise outage


async def _play(key: tuple[str, int, int], turn: timers.BotTurn) -> None:
    try:
        await bots.take_turn(turn)
    finally:
        _thinking.discard(key)
