"""An id stands for one move of one turn."""

import json

import pytest

from tests.api.remote import Remote, hear, refused


@pytest.mark.parametrize(("turn", "move"), [(2, "Sc3"), (2, "Sa1"), (0, "Sc3"), (2, "leave")])
def test_another_move_under_a_used_id_is_refused(http, turn, move):
    table = Remote(http)
    table.move(1, "Sa1", id="one").raise_for_status()
    before = table.play("2:Sf6").read()
    assert "id" in refused(table.move(1, move, turn, id="one"), 409)
    assert table.move(1, "sa1", 0, id="one").json()["version"] == before["version"]


def test_so_is_another_order_in_place_of_one_that_was_taken_back(http):
    table = Remote(http, "antshouse").play("1:Aa1 2:Aa8")
    table.move(1, "a2", id="one").raise_for_status()
    table.ask("DELETE", "/moves/2", 1).raise_for_status()
    refused(table.move(1, "b2", id="one"), 409)
    assert table.move(1, "A2", id="one").json()["sealed"] is None


def test_the_stream_refuses_it_too(http):
    table = Remote(http)
    table.move(1, "Sa1", id="one").raise_for_status()
    with table.play("2:Sf6").stream(1) as socket:
        hear(socket)
        socket.send(json.dumps({"turn": 2, "move": "Sc3", "id": "one"}))
        while "error" not in (heard := hear(socket)):
            assert heard["turn"] == 2
    assert heard["code"] == 409
