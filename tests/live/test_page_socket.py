import asyncio
import json
from datetime import UTC, datetime, timedelta
from unittest.mock import AsyncMock

import pytest
from channels.db import database_sync_to_async as db
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator
from django.conf import settings

from icehouse.asgi import application
from icehouse.guards import limits
from icehouse.live import room
from icehouse.live.hub import HEARTBEAT, hub
from icehouse.live.page import PageFeed
from icehouse.live.relay import relay
from icehouse.tables.models import Kind
from icehouse.tables.services import chat
from icehouse.tables.signals import table_changed
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


class Tab(WebsocketCommunicator):
    async def next_with(self, *path):
        """The next message that has something at this path of keys, and that something."""
        while True:
            found = json.loads(await self.receive_from(PATIENCE))
            for key in path:
                found = found.get(key) if isinstance(found, dict) else None
            if found is not None:
                return found


@pytest.fixture
async def party():
    return await db(Party)()


@pytest.fixture
async def open_tab(party):
    tabs = []

    async def open_tab(seat=None, origin=b"http://localhost", table=party.id, language="en"):
        client = await db(party.client)(seat)
        session = client.cookies.get(settings.SESSION_COOKIE_NAME)
        cookie = f"{session.key}={session.value}" if session else ""
        headers = [(b"host", b"localhost"), (b"origin", origin), (b"cookie", cookie.encode())]
        tab = Tab(application, f"/t/{table}/live?language={language}", headers)
        tab.client = client
        tab.accepted, _ = await tab.connect(PATIENCE)
        tabs.append(tab)
        return tab

    yield open_tab
    for tab in tabs:
        await tab.disconnect(timeout=PATIENCE)
    hub.stop()
    await db(lambda: None)()  # Whatever the hub had asked of the database is now done.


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


async def test_a_menu_is_sent_when_it_changes_and_only_then(open_tab, party):
    (tab,) = await greeted(open_tab, 2)
    await db(party.play)("Sa1")
    await db(chat.speak)(party.id, party.people[1], "hello")
    await db(party.play)("Sb2")
    menus, state = [], {}
    while state.get("turn") != 2:
        if "menu" in (state := await tab.next_with("state")):
            menus.append(state["menu"] and "Place on b2" in state["menu"])
    assert menus == [True, None]


async def test_the_heartbeat_heals_a_lost_announcement(open_tab, party):
    (tab,) = await greeted(open_tab, None)
    table_changed.disconnect(relay._committed)
    await db(party.play)("Sa1 Sb2")
    moves = ""
    while "Sb2" not in moves:
        moves += await tab.next_with("lines", "moves")
    assert moves.count("Sa1") == 1


async def test_an_update_that_cannot_be_drawn_is_sent_whole(open_tab, party, monkeypatch):
    _mover, opponent, spectator = await greeted(open_tab, 1, 2, None)
    update = PageFeed.update
    monkeypatch.setattr(
        PageFeed, "update", lambda feed, *news: 1 / 0 if feed.viewer.seat else update(feed, *news)
    )
    await db(party.play)("Sa1")
    for tab in (spectator, opponent):
        while await tab.next_with("state", "turn") != 1:
            pass


async def test_a_room_is_not_idle_while_a_socket_waits_to_enter(party):
    empty, listener = room.Room(party.id, int), AsyncMock(feed=PageFeed, language="en")
    async with empty._lock:
        entering = asyncio.create_task(empty.admit(listener))
        await asyncio.sleep(0)
    assert not empty.is_idle
    await entering
    empty.release(listener)
    assert empty.is_idle


async def test_the_default_layer_keeps_a_process_in_its_group(time_machine):
    layer = channel_layers.make_backend("default")
    await layer.group_add("tables", channel := await layer.new_channel())
    time_machine.move_to(datetime.now(UTC) + timedelta(days=400))
    await layer.group_send("tables", {"type": "news"})
    assert await asyncio.wait_for(layer.receive(channel), PATIENCE) == {"type": "news"}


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


@pytest.mark.parametrize("origin", [b"", b"http://localhost:81", b"http://elsewhere.example"])
async def test_only_the_sites_own_pages_get_a_socket(open_tab, origin):
    assert not (await open_tab(1, origin)).accepted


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
