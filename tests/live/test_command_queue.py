import asyncio
from functools import partial

import pytest
from channels.db import database_sync_to_async as db
from django.utils.translation import get_language

from icehouse.lib.refusals import Invalid
from icehouse.live.command_queue import CommandQueue
from icehouse.live.relay import relay
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


async def test_commands_run_in_order_each_in_its_own_language():
    command_queue, seen = CommandQueue(), []
    asked = list(enumerate(["fr", "pl", "en"] * 20))

    def note(number):
        seen.append((number, get_language()))

    await asyncio.gather(
        *(command_queue.carry_out(partial(note, n), language) for n, language in asked)
    )
    assert seen == asked


async def test_a_refusal_or_a_vanished_sender_harms_no_other_command():
    command_queue, party, heard = CommandQueue(), await db(Party)(), []
    relay.subscribe(lambda table, entries: heard.append(table.turn), lambda *rumour: None)
    try:
        senders = [
            asyncio.create_task(command_queue.carry_out(partial(party.play, move), "en"))
            for move in ("Sa1", "Sz9", "Sb2", "Sc4")
        ]
        await asyncio.sleep(0)
        senders[2].cancel()
        results = await asyncio.gather(*senders, return_exceptions=True)
    finally:
        relay.stop()
    assert [result and type(result) for result in results] == [
        None,
        Invalid,
        asyncio.CancelledError,
        None,
    ]
    assert heard == [1, 1, 2, 3]
