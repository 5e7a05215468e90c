import pytest
from channels.db import database_sync_to_async as in_database
from django.test import Client

from tests.staff.admins import promote, signed_in, staff
from tests.staff.sockets import following
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def party(transactional_db):
    return Party()


@pytest.fixture(params=["a stranger", "a player", "staff"])
def outsider(request, party):
    clients = {"a stranger": Client(), "a player": party.client(1)}
    return clients.get(request.param) or signed_in(staff("idle"))


async def test_a_reviewer_hears_of_each_change(party, reviewer):
    async with following(party.id, reviewer) as socket:
        first = await socket.receive_json_from(10)
        await in_database(party.play)("Sa1")
        assert await socket.receive_json_from(10) == {"revision": first["revision"] + 1}


async def test_anyone_else_is_turned_away(party, outsider):
    async with following(party.id, outsider) as socket:
        assert (await socket.receive_json_from(10))["code"] == 403
        assert (await socket.receive_output(10))["type"] == "websocket.close"


async def test_another_sites_page_is_turned_away(party, boss):
    async with following(party.id, boss, origin="http://localhost:1") as socket:
        assert socket is None


async def test_the_socket_takes_no_moves_even_from_a_player(party):
    async with following(party.id, await in_database(promote)(party, 1)) as socket:
        await socket.receive_from(10)
        await socket.send_json_to({"turn": 0, "move": "Sa1"})
        assert (await socket.receive_json_from(10))["code"] == 403
