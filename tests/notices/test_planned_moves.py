"""Who is told what, when a plan answers a move."""

import pytest

from tests.plans.slow import Slow


@pytest.fixture
def told(work, service, subscribe):
    def told(party, seat, move):
        subscribe(party.client(seat))
        party.play(move)
        work()
        return [message["body"] for message in service.received]

    return told


@pytest.mark.parametrize(
    ("move", "seat", "is_told"), [("Sf6", 1, False), ("Sf6", 2, True), ("Sf5", 1, True)]
)
def test_it_is_the_move_of_whoever_is_left_to_make_one(told, move, seat, is_told):
    party = Slow().play("Sa1").plan("Sf6 Sa2")
    assert told(party, seat, move) == ["It is your move."] * is_told


@pytest.mark.parametrize("seat", [1, 2])
def test_both_hear_of_a_game_that_a_plan_ends(told, seat):
    *earlier, theirs, last = Slow().play_out().moves.split()
    party = Slow().play(" ".join(earlier))
    party.plan(f"{theirs} {last}", seat=3 - party.table.waiting[0])
    (result,) = told(party, seat, theirs)
    assert "wins" in result
