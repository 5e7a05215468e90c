import pytest
from channels.db import database_sync_to_async as in_database
from django.test import Client

from tests.staff.admins import signed_in, staff
from tests.support.tables import Party
from tests.support.tabs import tabs

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def party(transactional_db):
    return Party()


@pytest.fixture(params=["a stranger", "a player", "staff"])
def outsider(request, party):
    clients = {"a stranger": Client(), "a player": party.client(1)}
    return clients.get(request.param) or signed_in(staff("idle"))


async def test_a_reviewer_hears_of_each_change(party, reviewer):
    name = f"log:{party.id}"
    async with tabs() as open_tab:
        tab = await (await open_tab(reviewer)).follow(name)
        first = await tab.next_with("panels", name)
        await in_database(party.play)("Sa1")
        assert await tab.next_with("panels", name) == {"revision": first["revision"] + 1}


async def test_anyone_else_is_refused(party, outsider):
    async with tabs() as open_tab:
        tab = await (await open_tab(outsider)).follow(name := f"log:{party.id}")
        assert (await tab.next_with("panels", name))["code"] == 403
