"""What open pages are sent, so that they need not ask, and what they are spared."""

import pytest
from channels.db import database_sync_to_async as db

from icehouse.live import tiles
from icehouse.live.hub import hub
from icehouse.notices.panels import Header
from icehouse.pages.panels import Extras
from icehouse.people.guests import new_guest
from icehouse.tables.services import seating
from tests.support.tables import Party
from tests.support.tabs import panels_of

pytestmark = pytest.mark.django_db(transaction=True)


def spy_on(monkeypatch, panel):
    drawn, draw = [], panel.draw
    monkeypatch.setattr(panel, "draw", lambda self: drawn.append(self) or draw(self))
    return drawn


async def test_a_tile_is_drawn_once_for_all_its_tabs_and_none_enters_the_room(new_tab, monkeypatch):
    party = await db(Party)(listed=True)
    name = f"tile:{party.id}"
    tabs = [await (await new_tab()).follow(name) for _ in range(3)]
    for tab in tabs:
        assert 'class="pile"' not in await tab.next_with("panels", name, "tile")
    drawn = spy_on(monkeypatch, tiles.Tile)
    await db(party.play)("Sa1")
    for tab in tabs:
        assert 'class="pile"' in await tab.next_with("panels", name, "tile")
    assert (len(drawn), hub._rooms) == (1, {})


async def test_a_card_that_leaves_its_list_is_sent_as_each_visitor_sees_it(new_tab):
    party = await db(Party)(present=1, listed=True, open_to_anyone=True)
    name = f"cards:{party.id}"
    stranger, host = await new_tab(), await new_tab(await db(party.client)(1))
    for tab in (stranger, host):
        await (await tab.follow(name)).next_with("panels")
    await db(lambda: seating.join(party.id, new_guest("Bob"), ""))()
    assert "Ann to move" in await stranger.next_with("panels", name, party.id)
    assert "Your move" in await host.next_with("panels", name, party.id)


async def test_a_move_redraws_no_panel_of_its_own_tables_page(new_tab, monkeypatch):
    party = await db(Party)()
    client = await db(party.client)(1)
    here, elsewhere = [(await db(client.get)(path)).text for path in (f"/t/{party.id}", "/learn")]
    assert "1 game waits for you" in elsewhere
    assert "1 game waits for you" not in here
    at_table = await (await new_tab(client)).follow(*panels_of(here))
    away = await (await new_tab(client)).follow(*panels_of(elsewhere))
    assert await at_table.next_with("panels", f"header:{party.id}", "waiting") == 0
    assert await away.next_with("panels", "header:", "waiting") == 1
    headers, extras = spy_on(monkeypatch, Header), spy_on(monkeypatch, Extras)
    await db(party.play)("Sa1")
    assert await away.next_with("panels", "header:", "waiting") == 0
    await db(party.play)("Sb2")  # By its news, all that the first move caused has been drawn.
    assert await away.next_with("panels", "header:", "waiting") == 1
    assert ([header.key for header in headers], extras) == (["", ""], [])
