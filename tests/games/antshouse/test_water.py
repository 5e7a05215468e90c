"""Water's finer points: its order of work, and when two waters need a duel."""

import pytest

from games.records import follow
from tests.games.antshouse.helpers import board, position, reserves

APART = position({"d3": "1A", "h8": "2A"})


@pytest.mark.parametrize(
    ("red", "blue", "why"),
    [
        ("c4", "e4", "both splash the ant"),
        ("c4", "f4", "one would wash the ant to beside the other"),
        ("d4", "f4", "a direct hit could put the ant beside the other"),
        ("d4", "d4", "both hit the ant"),
    ],
)
def test_waters_duel_when_one_could_change_what_the_other_does(red, blue, why):
    record = follow(APART, f"1:d4,W{red} 2:h7,W{blue}")
    assert record.position.state.phase == "conflict", why


@pytest.mark.parametrize(("red", "blue"), [("c4", "g4"), ("a8", "a8"), ("c4", "b4")])
def test_waters_that_cannot_affect_each_other_need_no_duel(red, blue):
    assert follow(APART, f"1:d4,W{red} 2:h7,W{blue}").position.state.phase == "orders"


def test_waters_conflict_when_they_would_send_two_ants_to_one_square():
    start = position({"c3": "1A", "e3": "2A"})
    record = follow(start, "1:c4,Wb4 2:e4,Wf4 1:rock 2:paper")
    assert board(record) == {"c4": "1A", "d4": "2A"}
    assert (reserves(record, 1), reserves(record, 2)) == ([5, 4, 4], [5, 3, 4])


def test_the_duel_decides_which_water_finds_the_ant():
    orders = "1:d4,Wc4 2:h7,Wf4"
    assert board(follow(APART, f"{orders} 1:paper 2:rock"))["d4"] == "1A"
    assert board(follow(APART, f"{orders} 1:rock 2:paper"))["e4"] == "1A"


def test_a_water_with_no_conflict_goes_before_the_duel_of_the_others():
    start = position({"d3": "1A", "h1": "2A", "b8": "3A"}, seats=3)
    record = follow(start, "1:d4,Wc4 2:h2,We4 3:b7,Wa7")
    assert record.position.awaited == (1, 2)
    assert board(record)["c7"] == "3A"


def test_the_splash_makes_room_for_the_ant_that_was_hit():
    start = position({"c3": "1A", "b1": "2A", "a2": "1C"})
    record = follow(start, "1:b2,Wa1 2:a1")
    assert sorted(record.position.menu(1).moves()) == ["Pb1", "Pb2"]


def test_a_direct_hit_with_one_free_square_asks_nobody():
    start = position({"h3": "1A", "b1": "2A", "a2": "1C", "b2": "1C"})
    record = follow(start, "1:h4,Wa1 2:a1")
    assert board(record)["b1"] == "2A*"
    assert reserves(record, 1) == [5, 3, 4]


def test_a_direct_hit_with_no_free_square_goes_back():
    start = position({"h3": "1A", "b1": "2A 1C", "a2": "1C", "b2": "1C"})
    record = follow(start, "1:h4,Wa1 2:a1")
    assert board(record)["a1"] == "2A*"
    assert reserves(record, 1) == [5, 4, 4]
