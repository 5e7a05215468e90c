"""`PUT tables/ID/plans`, and a table's `plans`."""

import pytest

from icehouse.plans import lines
from icehouse.tables.clock import TimeControl
from icehouse.tables.services import endings
from tests.api.remote import Remote, hear, refused
from tests.plans.slow import Slow
from tests.secrecy.test_fixed_api import api_of
from tests.support.servers import Server
from tests.support.tables import Party


@pytest.fixture
def party(db):
    return Slow().play("Sa1")


def test_lines_are_spelt_replaced_cleared_and_shown_to_their_owner_alone(party):
    def read(seat):
        return party.api(seat).get(f"/api/v1/tables/{party.id}").json()

    party.put([["Se6", "Sa5"]])
    table = party.put([["sf6", " sa2"], ["*", "sb1"], ["Sf6", "Sa2"]]).json()
    assert table["plans"] == read(1)["plans"] == [["Sf6", "Sa2"], ["*", "Sb1"]]
    assert (read(2)["plans"], "plans" in read(None)) == ([], False)
    assert party.put([]).json()["plans"] == read(1)["plans"] == []


@pytest.mark.parametrize(
    ("sent", "words"),
    [
        ([[]], "Line 1 must start with your opponent’s move and end with yours"),
        ([["Sf6", "Sa2"], ["Sf5"]], "Line 2 must start"),
        ([["Sa1", "Sa2"]], "Line 1, move 1: "),
        ([["Sf6", "Sf6"]], "Line 1, move 2: "),
        ([["Sf6", "leave"]], "Line 1, move 2: "),
        ([["Sf6", "Sa2", "*", "Sa3"]], "Line 1, move 3: "),
        ([["*", "La1"]], "Line 1, move 2: "),
        ([["*", "\0"]], "Line 1, move 2: "),
        ([["*", "Sa2", "Sf6", "La2"]], "Line 1, move 4: "),
        ([["Sf6", "Sa2"], ["sf6", "Sa3"]], "Lines 1 and 2 answer one move differently"),
        ([["*", "Sa2"], ["Sf6", "Sa3"], ["*", "Sa3"]], "Lines 1 and 3"),
        ([["Sf6", "Sa2", "Se6", "Sa3"], ["Sf6", "Sa2", "Se6", "Sa4"]], "Lines 1 and 2"),
        ([["Sf6", "Sa2"]] * 101, "up to 200 moves"),
        (["Sf6 Sa2"], "must be a list"),
        ([["Sf6", 2]], "must be text"),
    ],
)
def test_wrong_lines_are_named_and_change_nothing(party, sent, words):
    party.plan("Se6 Sa5")
    assert words in refused(party.put(sent), 422)
    assert party.plans() == ["Se6 Sa5"]


def test_exactly_200_moves_are_taken(party):
    assert party.put([["Sf6", "Sa2"]] * 100).json()["plans"] == [["Sf6", "Sa2"]]


def test_a_line_that_is_too_costly_to_judge_is_judged_as_it_is_played(party, monkeypatch):
    monkeypatch.setattr(lines, "_MOST_TRIED", 10)
    assert party.plan("* Sa2 Sf6 La2").play("Se6").moves == "Sa1 Se6 Sa2"
    assert party.plans() == []


def test_only_a_waiting_player_of_a_running_slow_game_may_plan(party):
    line = [["Sf6", "Sa2"]]
    refused(party.put(line, seat=None), 401)
    assert "It is your move" in refused(party.put(line, seat=2), 409)
    assert party.put([], seat=2).status_code == 200
    assert "moved on" in refused(party.put(line, turn=0), 409)
    assert "not started" in refused(Slow(present=1).put(line), 409)
    endings.resign(party.id, party[2])
    assert "is over" in refused(party.put(line), 409)
    for other in (Slow("antshouse"), Party(), Party(clock=TimeControl.fischer(600, 0))):
        party.id, party.people = other.id, other.people
        assert "with days a move" in refused(party.put(line), 409)


def test_editing_has_a_rate_limit(party, rate_limits):
    statuses = [party.put([]).status_code for _ in range(61)]
    assert statuses == [200] * 60 + [429]


def test_a_seats_stream_has_its_plans_and_the_opponent_gets_the_answer_at_once(server):
    with api_of(server) as http:
        remote = Remote(http, clock={"days": 3}).play("1:Sa1")
        remote.ask("PUT", "/plans", 1, turn=1, lines=[["*", "Sa2", "Se6", "Sa3"]])
        with remote.stream(1) as stream:
            assert hear(stream)["plans"] == [["*", "Sa2", "Se6", "Sa3"]]
            table = remote.move(2, "Sf6").json()
            assert (table["turn"], table["last_moves"], table["plans"]) == (3, ["1:Sa2"], [])
            assert hear(stream)["plans"] == [["Se6", "Sa3"]]


def test_a_plan_is_played_once_across_a_crash():
    with Server() as server:
        with api_of(server) as http:
            remote = Remote(http, clock={"days": 3}).play("1:Sa1")
            remote.ask("PUT", "/plans", 1, turn=1, lines=[["*", "Sa2", "Se6", "Sa3"]])
            remote.move(2, "Sf6")
        server.kill()
        server.start()
        with api_of(server) as remote.http:
            assert remote.move(2, "Sf6", turn=1).json()["turn"] == 3
            assert remote.move(2, "Se6").json()["last_moves"] == ["1:Sa3"]
