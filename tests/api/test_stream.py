"""The websocket."""

import json

import pytest
from websockets import ConnectionClosed

from icehouse.api.stream import LegalFeed
from icehouse.live.feeds import Change
from icehouse.tables.visibility import Viewer
from tests.api.remote import Remote, hear
from tests.support.tables import Party


def send(socket, **message):
    socket.send(json.dumps(message))


@pytest.mark.parametrize("query", ["", "?legal=1"])
@pytest.mark.parametrize("seat", [None, 1])
def test_it_sends_the_table_as_get_gives_it_after_every_change(http, seat, query):
    remote = Remote(http, "antshouse", present=1)
    with remote.stream(seat, query) as socket:
        assert hear(socket) == remote.read(seat, query)
        remote.tokens[2] = remote.join(invite=remote.opened["invite"]).json()["token"]
        assert hear(socket) == remote.read(seat, query)
        for move in ("1:Ad1", "2:Ad8", "1:d2", "2:leave"):
            remote.play(move)
            assert hear(socket) == remote.read(seat, query)


def test_a_move_sent_on_it_reaches_everyone(http):
    remote = Remote(http)
    with remote.stream(1) as ann, remote.stream(2) as bob, remote.stream() as watcher:
        assert [hear(socket)["turn"] for socket in (ann, bob, watcher)] == [0, 0, 0]
        send(ann, turn=0, move="Sa1")
        for socket in (ann, bob, watcher):
            assert hear(socket)["position"]["board"] == {"a1": "1S"}


def test_it_is_silent_while_the_version_stands(http):
    remote = Remote(http)
    with remote.stream(1) as socket:
        first = hear(socket)
        send(socket, turn=0, move="Sa1", id=1)
        send(socket, turn=0, move="Sa1")
        send(socket, turn=0, move="Sa1", id=1)
        socket.send("ping")
        assert hear(socket)["version"] == first["version"] + 1
        assert socket.recv(timeout=20) == "pong"
        remote.move(2, "nonsense")
        remote.play("2:Sb2")
        assert hear(socket)["version"] == first["version"] + 2


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ('{"turn": 0, "move": "Sz9"}', 422),
        ('{"turn": 5, "move": "Sa1"}', 409),
        ('{"turn": NaN, "move": "Sa1"}', 422),
        (r'{"turn": 0, "move": "\ud800"}', 422),
        (r'{"turn": 0, "move": "Sa1", "id": "\ud800"}', 422),
        (r'{"turn": 0, "move": "Sa1", "id": "\u0000"}', 422),
        ('{"move": "Sa1"}', 422),
        ("[]", 422),
        ("[" * 9000, 422),
        (b"\xff\x00", 422),
    ],
    ids=range(10),
)
def test_a_refused_message_gets_an_error_and_play_goes_on(http, message, code):
    with Remote(http).stream(1) as socket:
        hear(socket)
        socket.send(message)
        answer = hear(socket)
        assert (answer["code"], bool(answer["error"])) == (code, True)
        send(socket, turn=0, move="Sa1")
        assert hear(socket)["turn"] == 1


def test_a_token_in_the_query_counts_for_nothing(http):
    remote = Remote(http)
    with remote.stream(query=f"?token={remote.tokens[1]}") as socket:
        assert "seat" not in hear(socket)
        send(socket, turn=0, move="Sa1")
        assert "watching" in hear(socket)["error"]


def assert_turned_away(stream, status):
    with stream as socket:
        assert hear(socket)["code"] == status
        with pytest.raises(ConnectionClosed):
            hear(socket)
        assert socket.close_code == 4000 + status


def test_a_bad_token_query_or_table_is_told_why_and_closed(http):
    remote = Remote(http)
    assert_turned_away(remote.stream(**Remote(http).headers(1)), 401)
    assert_turned_away(remote.stream(query="?legal=perhaps"), 422)
    remote.id = "aaaaaaaaaaaa"
    assert_turned_away(remote.stream(), 404)


def test_a_message_costs_no_query(db, django_assert_num_queries):
    party = Party()
    change = Change(party.table, party.play("Sa1").table, [], 0)
    with django_assert_num_queries(0):
        assert json.loads(LegalFeed(Viewer(2), "en").update(change))["waiting"] == [2]
