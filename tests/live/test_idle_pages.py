"""What open pages are sent, so that they need not ask, and what they are spared."""

import pytest
from channels.db import database_sync_to_async as db
from channels.testing import WebsocketCommunicator
from django.conf import settings

from icehouse.asgi import application
from icehouse.lib.topics import person_topic
from icehouse.live import wall
from icehouse.live.hub import hub
from icehouse.live.topics import followers
from icehouse.people.guests import new_guest
from icehouse.tables.services import seating
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20
LOBBY = "/lobby/socket/all/all/1"


async def next_with(tab, key):
    while key not in (message := await tab.receive_json_from(PATIENCE)):
        pass
    return message[key]


@pytest.fixture
async def open_tab():
    tabs = []

    async def open_tab(path, party=None, seat=None):
        headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
        if party:
            session = (await db(party.client)(seat)).cookies[settings.SESSION_COOKIE_NAME]
            headers.append((b"cookie", f"{session.key}={session.value}".encode()))
        tabs.append(tab := WebsocketCommunicator(application, path, headers))
        await tab.connect(PATIENCE)
        tab.greeting = await tab.receive_json_from(PATIENCE)
        return tab

    yield open_tab
    for tab in tabs:
        await tab.disconnect(timeout=PATIENCE)
    assert not wall._walls._onlookers
    hub.stop()
    await db(lambda: None)()


async def test_lobby_tabs_share_one_place_at_a_table_and_all_see_its_move(open_tab):
    party, tabs = await db(Party)(listed=True), []
    for _ in range(3):
        tabs.append(tab := await open_tab(LOBBY))
        ((_age, news),) = await next_with(tab, "tiles")
        assert (news["table"], 'class="pile"' in news["tile"]) == (party.id, False)
    assert len(hub._rooms[party.id].listeners) == 1
    await db(party.play)("Sa1")
    for tab in tabs:
        ((_age, news),) = await next_with(tab, "tiles")
        assert 'class="pile"' in news["tile"]


async def test_a_card_that_leaves_its_list_is_sent_as_each_visitor_sees_it(open_tab):
    party = await db(Party)(present=1, listed=True, open_to_anyone=True)
    stranger, host = await open_tab(LOBBY), await open_tab(LOBBY, party, 1)
    await db(lambda: seating.join(party.id, new_guest("Bob"), ""))()
    assert "Ann to move" in (await next_with(stranger, "redrawn"))[0]
    assert "Your move" in (await next_with(host, "redrawn"))[0]


async def test_on_a_tables_page_the_count_is_of_the_other_tables(open_tab):
    party = await db(Party)()
    client = await db(party.client)(1)
    here, elsewhere = [(await db(client.get)(path)).text for path in (f"/t/{party.id}", "/learn")]
    assert "1 game waits for you" in elsewhere
    assert "1 game waits for you" not in here
    assert f'"/me/socket/{party.id}"' in here
    at_table = await open_tab(f"/me/socket/{party.id}", party, 1)
    away = await open_tab("/me/socket", party, 1)
    assert (at_table.greeting["tables"], away.greeting["tables"]) == ([], [party.id])
    await db(party.play)("Sa1")
    assert await next_with(away, "tables") == []
    await db(party.play)("Sb2")  # By its news, all that the first move caused has been drawn.
    assert await next_with(away, "tables") == [party.id]
    drawings = {bool(s.ignored_source): s._news for s in followers.of(person_topic(party[1]))}
    assert drawings == {True: 1, False: 3}
