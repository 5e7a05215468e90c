import asyncio
import time

import pytest
from channels.db import database_sync_to_async as db

from icehouse.lib.bot_pool import LEAST_THOUGHT, BotPool
from icehouse.live.relay import relay
from icehouse.worker import bots, loop
from tests.support.tables import Party


@pytest.mark.django_db(transaction=True)
async def test_a_worker_that_starts_later_plays_the_bots_that_were_waiting():
    corners = {"start": "corners"}
    party = await db(Party)("antshouse", 3, corners, bots={2: "easy", 3: "medium"})
    worker = asyncio.create_task(loop.run())
    try:
        async with asyncio.timeout(60):
            while await db(lambda: party.table.waiting)() != (1,):
                await asyncio.sleep(0.05)
    finally:
        worker.cancel()
        await asyncio.wait([worker])
        relay.stop()
    await db(party.play)("1:b2")
    assert await db(lambda: len(party.table.last_moves))() == 3


def test_a_bot_thinks_less_when_its_clock_is_short():
    assert bots.thinking_time(None) == bots.thinking_time(600) <= 2
    assert bots.thinking_time(3) == pytest.approx(0.1)


async def test_the_longer_the_queue_the_less_each_bot_thinks(monkeypatch):
    shares = []

    async def run(pool, answer, question, seconds):
        shares.append(seconds)
        await asyncio.sleep(0)

    monkeypatch.setattr(asyncio.get_running_loop(), "run_in_executor", run)
    bot_pool = BotPool()
    await asyncio.gather(*(bot_pool.think(time.time, 2) for _ in range(400)))
    bot_pool.stop()
    assert (max(shares), min(shares)) == (2, LEAST_THOUGHT)
