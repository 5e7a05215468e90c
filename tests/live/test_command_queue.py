import asyncio
import threading
from functools import partial
from unittest.mock import Mock

import pytest
from channels.db import database_sync_to_async as db
from django.db import OperationalError, connection, connections
from django.db.models import F
from django.utils.translation import get_language

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.live.command_queue import CommandQueue
from icehouse.live.relay import relay
from icehouse.tables.models import Table
from icehouse.tables.services import moves
from icehouse.tables.signals import table_changed
from tests.support.rooms import held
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


async def test_commands_share_the_thread_and_so_the_connection_of_all_other_queries():
    seen = []
    await CommandQueue().carry_out(lambda: seen.append(threading.get_ident()), "en")
    assert seen == [await db(threading.get_ident)()]


async def test_catching_up_waits_for_the_commands_that_are_queued_even_if_they_fail():
    command_queue, free = CommandQueue(), threading.Event()
    commands = [partial(free.wait, 20), lambda: 1 / 0]
    senders = [asyncio.create_task(command_queue.carry_out(each, "en")) for each in commands]
    catching_up = asyncio.create_task(command_queue.catch_up())
    await asyncio.sleep(0.05)
    assert not catching_up.done()
    free.set()
    await catching_up
    assert isinstance(
        (await asyncio.gather(*senders, return_exceptions=True))[1], ZeroDivisionError
    )


async def test_a_refusal_or_a_vanished_sender_harms_no_other_command():
    command_queue, party, heard = CommandQueue(), await db(Party)(), []
    relay.subscribe(lambda table, entries: heard.append(table.turn), Mock(), Mock())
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


async def test_nobody_hears_of_a_move_before_its_commit():
    command_queue, parties, heard = CommandQueue(), [await db(Party)() for _ in range(3)], []

    def note(table, **_):
        heard.append(connection.in_atomic_block)

    table_changed.connect(note)
    try:
        await asyncio.gather(
            *(command_queue.carry_out(partial(party.play, "Sa1"), "en") for party in parties)
        )
    finally:
        table_changed.disconnect(note)
    assert heard == [False] * 3


async def test_a_database_error_loses_no_other_command_and_repeats_none():
    command_queue, party = CommandQueue(), await db(Party)()

    def watch():
        Table.objects.update(watchers=F("watchers") + 1)

    def fail():
        raise OperationalError

    results = await asyncio.gather(
        *(command_queue.carry_out(command, "en") for command in (watch, fail, watch)),
        return_exceptions=True,
    )
    assert [result and type(result) for result in results] == [None, OperationalError, None]
    assert await db(lambda: party.table.watchers)() == 2


async def test_a_move_with_an_id_that_is_taken_spoils_no_other_in_its_commit():
    command_queue, parties = CommandQueue(), [await db(Party)() for _ in range(3)]

    def second_move(party, client_id):
        moves.play(party.id, party[1], 0, "Sa1", "first")
        known = held(party.play("Sb2").table)
        return partial(moves.play, party.id, party[1], 2, "Sc3", client_id, held=known)

    ids = ["second", "first", "second"]
    commands = await db(lambda: [*map(second_move, parties, ids)])()
    results = await asyncio.gather(
        *(command_queue.carry_out(command, "en") for command in commands), return_exceptions=True
    )
    assert [result and type(result) for result in results] == [None, Conflict, None]
    assert await db(lambda: [party.table.turn for party in parties])() == [3, 2, 3]


async def test_a_move_whose_commit_fails_is_not_answered_as_played(monkeypatch):
    command_queue, parties = CommandQueue(), [await db(Party)() for _ in range(2)]

    def fail(self):
        raise OperationalError

    with monkeypatch.context() as disk:
        disk.setattr(type(connections["default"]), "commit", fail)
        results = await asyncio.gather(
            *(command_queue.carry_out(partial(party.play, "Sa1"), "en") for party in parties),
            return_exceptions=True,
        )
    assert [type(result) for result in results] == [OperationalError] * 2
    assert await db(lambda: [party.table.turn for party in parties])() == [0, 0]
