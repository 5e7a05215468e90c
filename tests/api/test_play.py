"""Reading a table, and playing at it."""

from random import Random

import pytest

import games
from games import records
from tests.api.remote import Remote, refused
from tests.support.programs import wait_until
from tests.support.tables import Party


def test_a_move_answers_with_the_table(http):
    remote = Remote(http)
    before = remote.read()
    table = remote.move(1, "sb3").json()
    assert table == remote.read(1)
    assert (table["turn"], table["waiting"], table["seat"]) == (before["turn"] + 1, [2], 1)
    assert table["version"] > before["version"]
    assert (before["last_moves"], table["last_moves"]) == ([], ["1:Sb3"])
    assert table["position"] == {
        "over": False,
        "winners": [],
        "scores": [0, 0],
        "reserves": [[4, 5, 5], [5, 5, 5]],
        "board": {"b3": "1S"},
    }


def test_legal_moves_are_listed_on_request_for_the_seats_that_owe_one(http):
    assert Remote(http, present=1).read(query="?legal=1")["position"]["legal"] == {}
    assert len(Remote(http).read(query="?legal=1")["position"]["legal"]["1"]) == 48
    remote = Remote(http, "antshouse").play("1:Ad1 2:Ad8 1:d2")
    assert list(remote.read(1, "?legal=1")["position"]["legal"]) == ["2"]
    assert "legal" not in remote.read(1, "?legal=0")["position"]


@pytest.mark.parametrize("game", [game.key for game in games.all_games()])
def test_a_game_stands_as_its_record_says(http, game):
    remote, rng = Remote(http, game), Random(1)
    table = remote.read(query="?legal=1")
    while table["waiting"] and table["turn"] < 12:
        seat = table["waiting"][0]
        move = rng.choice(sorted(table["position"]["legal"][str(seat)]))
        table = remote.ask("POST", "/moves?legal=1", seat, turn=table["turn"], move=move).json()
    record = remote.ask("GET", "/record")
    assert record.headers["Content-Type"] == "text/plain; charset=utf-8"
    assert records.read_one(record.content).position.as_json() == remote.read()["position"]
    assert table["position"]["board"]


@pytest.mark.parametrize(
    ("seat", "turn", "move", "status"),
    [
        (2, 0, "Sb2", 409),
        (2, 2, "Sb2", 409),
        (2, -1, "Sb2", 409),
        (2, 10**40, "Sb2", 409),
        (1, 1, "Sb2", 409),
        (1, 1, "nonsense", 409),
        (2, 1, "nonsense", 422),
        (2, 1, "Sz9", 422),
        (2, 1, "Sb2/NE90", 422),
        (2, 1, "\0", 422),
        (2, 1, "S" * 9000, 422),
        (None, 1, "Sb2", 401),
    ],
    ids=lambda value: repr(value)[:12],
)
def test_a_refused_move_changes_nothing(http, seat, turn, move, status):
    remote = Remote(http).play("1:Sa1")
    before = remote.read()
    assert refused(remote.move(seat, move, turn), status)
    assert remote.read() == before


def test_a_stored_move_again_changes_nothing_even_after_the_game(http):
    remote = Remote(http).play("1:Sa1 2:Sb2 2:leave")
    assert remote.move(1, "sa1", turn=0).json() == remote.read(1)
    assert "over" in refused(remote.move(1, "Sc3"), 409)


@pytest.mark.parametrize("label", ["first", 7, 0])
def test_an_id_stands_for_one_move_of_one_seat(http, label):
    remote = Remote(http)
    first = remote.move(1, "Sa1", id=label).json()
    assert remote.move(1, "Sa1", turn=0, id=label).json() == first
    assert remote.move(1, "nonsense", turn=99, id=label).status_code == 409
    assert remote.move(2, "Sb2", id=label).json()["turn"] == first["turn"] + 1


def test_leave_resigns_whatever_the_turn(http):
    table = Remote(http).move(2, "leave", turn=99).json()
    assert (table["status"], table["winners"], table["ending"]) == ("over", [1], "resigned")


def test_a_sealed_move_can_be_taken_back_until_it_is_revealed(http):
    remote = Remote(http, "antshouse").play("1:Ad1 2:Ad8")
    sealed = remote.move(1, "D2").json()
    assert (sealed["sealed"], sealed["waiting"], sealed["turn"]) == ("d2", [2], 2)
    refused(remote.move(1, "e1"), 409)
    unsealed = remote.ask("DELETE", "/moves/2", 1).json()
    assert (unsealed["sealed"], unsealed["waiting"], unsealed["turn"]) == (None, [1, 2], 2)
    assert unsealed["version"] > sealed["version"]
    remote.play("1:e1 2:d7")
    assert "too late" in refused(remote.ask("DELETE", "/moves/2", 1), 409)


@pytest.mark.parametrize(
    ("method", "route"), [("GET", ""), ("POST", "/moves"), ("DELETE", "/moves/0")]
)
def test_a_token_is_good_only_where_its_player_sits(http, method, route):
    remote = Remote(http)
    remote.tokens |= {"invented": "invented", "elsewhere": Remote(http).tokens[1]}
    for whose in ("invented", "elsewhere"):
        answer = remote.ask(method, route, whose, turn=0, move="Sa1")
        assert "token" in refused(answer, 401)
        assert answer.headers["WWW-Authenticate"] == "Bearer"


def test_a_browsers_cookie_counts_for_nothing(db):
    party = Party("antshouse").play("1:Ad1 2:Ad8 1:d2")
    address = f"/api/v1/tables/{party.id}"
    assert "sealed" not in party.client(1).get(address).json()
    refused(party.client(1).delete(f"{address}/moves/2"), 401)


def test_a_token_carries_over_to_the_rematch(http):
    remote = Remote(http).play("1:Sa1 2:Sb2")
    assert remote.ask("POST", "/offers", 2, offer="draw").json()["offers"] == {"draw": [2]}
    assert remote.ask("POST", "/offers", 1, offer="draw").json()["ending"] == "agreed"
    remote.ask("POST", "/offers", 1, offer="rematch")
    remote.id = remote.ask("POST", "/offers", 2, offer="rematch").json()["rematch"]
    assert remote.move(2, "Sa1").json()["seat"] == 1


def test_the_sites_computer_replies(http):
    remote = Remote(http, bots={"2": "random"}).play("1:Sa1")
    wait_until(lambda: remote.read()["turn"] == 2, "the computer's reply")


def test_the_clock_runs_for_the_awaited_seat(http):
    clock = Remote(http, clock={"initial": 600}).play("1:Sa1 2:Sb2").read()["clock"]
    assert clock["running"] == [1]
    assert 0 < clock["left"][0] <= clock["left"][1] == 600


@pytest.mark.parametrize(
    ("first", "second", "left"), [(1, 2, {"a1": "1S", "b2": "2S"}), (2, 1, {"a1": "1S"})]
)
def test_a_second_takeback_accepts_the_terms_of_the_first(http, first, second, left):
    remote = Remote(http).play("1:Sa1 2:Sb2 1:Sc3")
    assert remote.ask("POST", "/offers", first, offer="takeback").json()["offers"] == {
        "takeback": [first]
    }
    table = remote.ask("POST", "/offers", second, offer="takeback").json()
    assert (table["position"]["board"], table["waiting"], table["offers"]) == (left, [first], {})


def test_a_round_with_open_weapons(http):
    remote = Remote(http, "antshouse", weapons="open", clock={"initial": 600})
    remote.play("1:Ad1 2:Ad8 1:d2 2:d7")

    def facts(seat):
        table = remote.read(seat)
        assert table["clock"]["running"] == table["waiting"]
        return (
            table["turn"],
            table["waiting"],
            table["last_moves"],
            table["position"]["aimed"],
            table["sealed"],
        )

    assert facts(1) == (3, [1], [], {}, "d2")
    for turn in (2, 3):
        refused(remote.ask("DELETE", f"/moves/{turn}", 1), 409)
    assert remote.move(1, "d2", turn=2).status_code == 200
    remote.play("1:Gd5")
    assert facts(2) == (4, [2], ["1:Gd5"], {"d5": "1G"}, "d7")
    remote.play("2:pass")
    assert facts(1) == (5, [1, 2], ["1:d2", "2:d7", "1:Gd5", "2:pass"], {}, None)
