import asyncio
import threading
from datetime import timedelta
from unittest.mock import AsyncMock, patch

import pytest
from channels.db import database_sync_to_async as db
from django.db import OperationalError, connection
from django.db.models import F

from icehouse.guards import limits
from icehouse.lib.topics import topics_changed
from icehouse.live import room
from icehouse.live.hub import HEARTBEAT
from icehouse.live.page import PageFeed
from icehouse.live.relay import relay
from icehouse.tables.models import Kind, Pulse, Table
from icehouse.tables.services import chat, moves, presence, timers
from icehouse.tables.signals import table_changed
from tests.support.tables import Party
from tests.support.tabs import PATIENCE

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
async def party(request):
    return await db(Party)(*getattr(request, "param", ()))


@pytest.fixture
def open_tab(party, new_tab):
    async def open_tab(seat=None, table=party.id, **options):
        return await new_tab(await db(party.client)(seat), table, **options)

    return open_tab


async def greeted(open_tab, *seats):
    tabs = [await open_tab(seat) for seat in seats]
    for tab in tabs:
        await tab.next_with("whole")
    return tabs


async def test_a_move_reaches_everyone_as_the_squares_that_changed(open_tab):
    tabs = await greeted(open_tab, 1, 2, None)
    await tabs[0].send_json_to({"turn": 0, "move": "Sb3"})
    for tab in tabs:
        while not (board := await tab.next_with("board")):
            pass
        assert "b3" in board
        assert "a1" not in board


async def test_a_premoves_menu_comes_to_all_of_a_players_tabs_when_one_asks(open_tab, party):
    tabs = await greeted(open_tab, 1, 1)
    await tabs[0].send_json_to({"turn": 0, "move": "Sa1"})
    await tabs[0].send_json_to({"wants": "premove"})
    for tab in tabs:
        while (state := await tab.next_with("state")).get("turn") != 1:
            pass
        assert "menu" not in state
        assert await tab.next_with("state", "menu")


async def test_a_move_by_socket_reads_no_table(open_tab, party, monkeypatch):
    (tab,) = await greeted(open_tab, 1)
    await tab.next_with("state", "log")  # It is noted as here, after which nothing changes.
    monkeypatch.setattr(moves, "change_table", None)
    assert await tab.answers({"id": "a", "turn": 0, "move": "Sa1"}) == [{"answer": "a"}]


async def test_a_bots_lease_draws_nothing_and_spoils_no_short_message(new_tab):
    party = await db(lambda: Party(bots={2: "easy"}))()
    tab = await new_tab(await db(party.client)(1), party.id)
    await tab.next_with("whole")
    await tab.next_with("state", "log")  # It is noted as here, after which nothing changes.
    for turn, (own, reply) in enumerate([("Sa1", "Sb2"), ("Sc3", "Sd4")]):
        await tab.answers({"turn": 2 * turn, "move": own})
        assert await db(timers.wake)(party.id)
        await db(moves.play_for_bot)(party.id, 2, 2 * turn + 1, reply)
        message = await tab.receive_json_from(PATIENCE)
        assert message["state"]["turn"] == 2 * turn + 2
    assert "chat" not in message["lines"], "only a redraw has that key"


async def test_a_move_that_was_drawn_ahead_of_a_failed_commit_reaches_nobody(
    open_tab, party, monkeypatch
):
    mover, opponent = await greeted(open_tab, 1, 2)
    while not await db(lambda: party.table.seating[2].is_here)():
        await asyncio.sleep(0.05)
    await db(chat.speak)(party.id, party.people[1], "ready")
    while "ready" not in await opponent.next_with("lines", "chat"):
        pass
    prepared, prepare, play = [], PageFeed.prepare, moves.play

    def play_on_a_full_disk(*move, **more):
        with patch.object(connection, "commit", side_effect=OperationalError):
            play(*move, **more)

    monkeypatch.setattr(PageFeed, "prepare", lambda *feed: prepared.append(prepare(*feed)))
    with patch.object(moves, "play", play_on_a_full_disk):
        (answer,) = await mover.answers({"id": "a", "turn": 0, "move": "Sa1"})
    assert (answer["code"], len(prepared)) == (503, 1)
    await db(party.play)("Sf6")
    assert (await opponent.next_with("board")).keys() & {"a1", "f6"} == {"f6"}


@pytest.mark.parametrize("party", [("antshouse",)], indirect=True)
async def test_a_sealed_move_reaches_no_tab_that_has_just_signed_out(open_tab, party):
    await db(party.play)("Ad1 Ad8")
    gone, staying = await greeted(open_tab, 1, 1)
    await db(gone.client.logout)()
    await staying.send_json_to({"turn": 2, "move": "e2"})
    while "Sealed" not in await staying.next_with("state", "status"):
        pass
    while (message := await gone.receive_output(PATIENCE))["type"] != "websocket.close":
        assert "Sealed" not in message["text"]


async def test_the_heartbeat_resyncs_after_a_lost_announcement(open_tab, party):
    (tab,) = await greeted(open_tab, None)
    table_changed.disconnect(relay._committed)
    await db(party.play)("Sa1 Sb2")
    listed = ""
    while "Sb2" not in listed:
        listed += await tab.next_with("lines", "moves")
    assert listed.count("Sa1") == 1


async def test_the_score_follows_an_end_that_was_never_announced(open_tab, party):
    (tab,) = await greeted(open_tab, 1)
    await db(party.play)("Sa1 Sb2")
    await tab.follow(name := f"extras:{party.id}")
    assert await tab.next_with("panels", name, "about") == ""
    table_changed.disconnect(relay._committed)
    topics_changed.disconnect(relay._topics_committed)
    await db(party.play)("2:leave")
    assert "Won 1" in await tab.next_with("panels", name, "about")


async def test_an_update_that_cannot_be_drawn_is_sent_whole(open_tab, party, monkeypatch):
    _mover, opponent, spectator = await greeted(open_tab, 1, 2, None)
    update = PageFeed.update
    monkeypatch.setattr(
        PageFeed, "update", lambda feed, *news: 1 / 0 if feed.viewer.seat else update(feed, *news)
    )
    await db(party.play)("Sa1")
    for tab, is_whole in ((spectator, False), (opponent, True)):
        while (message := await tab.receive_json_from(PATIENCE))["state"].get("turn") != 1:
            pass
        assert message.get("whole", False) is is_whole
        assert ("f6" in message["board"]) is is_whole


async def test_a_room_is_not_idle_while_a_socket_waits_to_enter(party):
    empty, listener = room.Room(party.id, int), AsyncMock(feed=PageFeed, language="en")
    async with empty._lock:
        entering = asyncio.create_task(empty.admit(listener))
        await asyncio.sleep(0)
    assert not empty.is_idle
    await entering
    empty.release(listener)
    assert empty.is_idle


async def test_a_failing_announcement_does_not_fail_the_move(party):
    def fail(**change):
        raise ConnectionError

    table_changed.connect(fail)
    try:
        await db(party.play)("Sa1")
    finally:
        table_changed.disconnect(fail)
    assert await db(lambda: party.table.turn)() == 1


async def test_the_seat_comes_from_the_session_and_not_the_message(open_tab):
    spectator, second = await greeted(open_tab, None, 2)
    for tab, reason in ((spectator, "watching"), (second, "not your turn")):
        await tab.send_json_to({"turn": 0, "move": "Sa1", "seat": 1})
        assert reason in await tab.next_with("error")


async def test_a_move_after_signing_out_is_refused_with_the_reason(open_tab, party):
    (tab,) = await greeted(open_tab, 1)
    await db(tab.client.logout)()
    await tab.send_json_to({"turn": 0, "move": "Sa1"})
    assert "signed out" in await tab.next_with("error")
    assert Kind.PLAYED not in await db(lambda: [entry.kind for entry in party.log])()


async def test_a_socket_whose_session_has_ended_is_closed(open_tab):
    (tab,) = await greeted(open_tab, 1)
    await db(tab.client.logout)()
    while (message := await tab.receive_output(PATIENCE))["type"] != "websocket.close":
        pass
    assert message["code"] == 4401


@pytest.mark.parametrize("origin", ["", "http://localhost:81", "http://elsewhere.example"])
async def test_only_the_sites_own_pages_get_a_socket(open_tab, origin):
    assert not (await open_tab(1, origin=origin)).accepted


async def test_an_unknown_table_is_refused(open_tab):
    assert await (await open_tab(table="nothing")).next_with("code") == 404


async def test_nonsense_gets_an_error_and_the_socket_lives_on(open_tab):
    (tab,) = await greeted(open_tab, 1)
    texts = ["{", "[]", "[" * 9000, '{"turn": true, "move": "Sa1"}', '{"turn": 0, "move": 1}']
    for text in [*texts, '{"turn": 0, "move": "\\ud800"}', '{"turn": 1' + "0" * 9000 + "}"]:
        await tab.send_to(text)
        assert await tab.next_with("code") == 422
    await tab.send_to(bytes_data=b"\xff")
    assert await tab.next_with("code") == 422
    await tab.send_json_to({"turn": 0, "move": "Sa1"})
    assert await tab.next_with("state", "turn") == 1


async def test_sockets_from_one_address_are_limited(open_tab, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "SOCKETS_PER_ADDRESS", 2)
    await greeted(open_tab, None, None)
    assert await (await open_tab()).next_with("code") == 429
    assert "onglets" in await (await open_tab(language="fr")).next_with("error")


async def test_a_seat_is_here_until_its_last_tab_goes(open_tab, party, monkeypatch):
    monkeypatch.setattr(room, "GRACE", 0.1)

    async def is_here():
        return await db(lambda: party.table.seating[1].is_here)()

    first, last, spectator = await greeted(open_tab, 1, 1, None)
    assert 'aria-label="Here"' in await spectator.next_with("regions", "who-1")
    await first.disconnect()
    await asyncio.sleep(room.GRACE + 2 * HEARTBEAT)
    assert await is_here()
    await last.disconnect()
    assert 'aria-label="Away"' in await spectator.next_with("regions", "who-1")
    assert await db(lambda: [entry.kind for entry in party.log].count(Kind.WENT))() == 1


async def test_each_move_with_an_id_gets_exactly_one_answer(open_tab):
    (tab,) = await greeted(open_tab, 1)
    refused, accepted, again, unrelated = await tab.answers(
        {"id": "a", "turn": 0, "move": "La1"},
        {"id": "b", "turn": 0, "move": "Sa1"},
        {"id": "b", "turn": 0, "move": "Sa1"},
        ["nonsense"],
    )
    assert (refused["answer"], refused["code"]) == ("a", 422)
    assert accepted == again == {"answer": "b"}
    assert unrelated.keys() == {"error", "code"}


async def test_a_move_that_hits_a_bug_is_answered_too(open_tab, monkeypatch):
    (tab,) = await greeted(open_tab, 1)
    monkeypatch.setattr(moves, "play", lambda *sent, **more: 1 / 0)
    (answer,) = await tab.answers({"id": "a", "turn": 0, "move": "Sa1"})
    assert (answer["answer"], answer["code"]) == ("a", 500)


@pytest.mark.parametrize("party", [("antshouse",)], indirect=True)
async def test_a_late_retry_does_not_seal_again_what_was_taken_back(open_tab, party):
    await db(party.play)("Ad1 Ad8")
    (tab,) = await greeted(open_tab, 1)
    order = {"id": "a", "turn": 2, "move": "d2"}
    await tab.answers(order)
    await db(moves.unseal)(party.id, party[1], 2)
    assert await tab.answers(order) == [{"answer": "a"}]
    assert await db(lambda: party.table.sealed)() == []
    await tab.answers(order | {"id": "b"})
    assert await db(lambda: party.table.sealed)() == [[1, "d2"]]


async def test_no_chat_reaches_a_tab_that_has_just_signed_out(open_tab, party):
    gone, staying = await greeted(open_tab, 1, 2)
    await db(gone.client.logout)()
    await db(chat.speak)(party.id, party.people[2], "between us")
    while "between us" not in await staying.next_with("lines", "chat"):
        pass
    while (message := await gone.receive_output(PATIENCE))["type"] != "websocket.close":
        assert "between us" not in message["text"]


async def test_a_table_whose_presence_cannot_be_stored_holds_up_no_other(
    open_tab, party, monkeypatch
):
    broken, report = await db(Party)(), presence.report

    def report_or_fail(server, place, *more):
        if broken.id in place:
            raise ValueError
        report(server, place, *more)

    monkeypatch.setattr(presence, "report", report_or_fail)
    await (await open_tab(table=broken.id)).next_with("whole")
    await greeted(open_tab, 1)
    async with asyncio.timeout(PATIENCE):
        while not await db(lambda: party.table.seating[1].is_here)():
            await asyncio.sleep(0.05)


async def test_an_outage_is_given_back_to_the_time_for_a_first_move(party, open_tab):
    await Table.objects.filter(pk=party.id).aupdate(first_move_seconds=90)
    await db(party.play)("Sa1")
    tab = await open_tab()
    assert await tab.next_with("forfeit") <= 90_000
    await tab.next_with("regions")  # It is counted as a spectator, after which nothing changes.
    await Pulse.objects.aupdate(downtime=F("downtime") + timedelta(hours=1))
    async with asyncio.timeout(PATIENCE):
        while await tab.next_with("forfeit") <= 90_000:
            pass
    await tab.send_to("time")
    assert await tab.next_with("times", "forfeit") > 90_000


async def test_a_ping_is_answered_while_the_databases_thread_is_busy(new_tab):
    tab, free = await new_tab(), threading.Event()
    await tab.next_with("whole")
    busy = asyncio.ensure_future(db(free.wait)(2 * PATIENCE))
    try:
        await tab.send_to("ping")
        assert await tab.receive_from(PATIENCE) == "pong"
    finally:
        free.set()
        await busy
