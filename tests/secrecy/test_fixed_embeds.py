"""An embed's socket gives no fixed step away, even with its owner's cookies."""

import json

import pytest
from channels.db import database_sync_to_async as in_database

from tests.secrecy.twins import OWNER, STEPS, anonymous, differences, lay, weapons_down
from tests.support.tabs import tabs

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("one_instant")]


async def heard(step):
    party = await in_database(lay)()
    await in_database(weapons_down)(party, step)
    owner, name = await in_database(party.client)(OWNER), f"embed:{party.id},0"
    async with tabs() as open_tab:
        tab = await open_tab(owner, party.id, path="/live/embed")
        greeting = await tab.receive_json_from(20)
        shown = await (await tab.follow(name)).next_with("panels", name)
    assert "Ann" in shown["players"]
    return await in_database(anonymous)(party, json.dumps([greeting, shown]))


async def test_twins_embeds_hear_the_same():
    one, other = [await heard(step) for step in STEPS]
    assert differences([one], [other]) == []
