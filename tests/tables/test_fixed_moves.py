"""Moves that stay secret across other seats' turns."""

import pytest

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.people.guests import new_guest
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Kind, Offer
from icehouse.tables.payloads import Secret
from icehouse.tables.services import moves, offers, timers
from icehouse.tables.visibility import Viewer, sealed_move, visible_log
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
OPEN = {"weapons": "open"}
STEPS_TURN = 2


@pytest.fixture
def party():
    return Party("antshouse", 2, OPEN, clock=TimeControl.fischer(60, 0)).play("Ad1 Ad8 1:d2 2:d7")


def test_steps_are_fixed_then_shown_with_the_weapons(party):
    table = party.table
    assert (table.last_moves, table.waiting, table.clock.running) == ([], (1,), (1,))
    assert [sealed_move(table, Viewer(seat)) for seat in (1, 2, None)] == ["d2", "d7", None]
    assert party.play("Gd7").table.last_moves == ["1:Gd7"]
    table = party.play("pass").table
    assert (table.last_moves, table.sealed) == (["1:d2", "2:d7", "1:Gd7", "2:pass"], [])


def test_a_fixed_step_cannot_be_taken_back(party):
    for turn in (STEPS_TURN, party.table.turn):
        with pytest.raises(Conflict, match="too late"):
            moves.unseal(party.id, party[2], turn)


def test_each_move_of_the_round_can_be_sent_again(party):
    party.play("Gd7 pass")
    length = len(party.log)
    for seat, turn, move in [(1, 2, "d2"), (2, 2, "D7"), (1, 3, "Gd7"), (2, 4, "pass")]:
        moves.play(party.id, party[seat], turn, move)
    assert len(party.log) == length


def test_whoever_is_handed_the_seat_can_neither_see_its_step_nor_guess_it(party):
    friend = new_guest("Bob")
    offers.ask_for_seat(party.id, friend, party.table.invite, 2)
    table = offers.accept(party.id, party[1], Offer.HANDOVER, party.table.turn)
    assert sealed_move(table, Viewer.of(table, friend.pk)) is None
    for guess in ("d7", "e7"):
        with pytest.raises(Conflict, match="another turn"):
            moves.play(party.id, friend.pk, STEPS_TURN, guess)
    party.people[2] = friend
    assert "2:d7" in party.play("pass pass").table.last_moves
    assert sealed_move(party.play("2:d6").table, Viewer(2)) == "d6"


def test_an_admin_reads_neither_a_step_nor_a_refusal_until_they_are_shown():
    party = Party("antshouse", 2, OPEN).play("Ad1 Ad8")
    with pytest.raises(Invalid):
        party.play("1:d2,Cd7")

    def secret():
        log = visible_log(party.table, party.log, Viewer(is_admin=True))
        return [entry.kind for entry in log if isinstance(entry.payload, Secret)]

    party.play("1:d2 2:d7 Gd7")
    assert secret() == [Kind.REFUSED, Kind.SEALED, Kind.SEALED]
    party.play("pass")
    assert secret() == []


@pytest.mark.parametrize("ending", ["2:leave", "draw"])
def test_the_games_end_shows_the_steps(party, ending):
    if ending == "draw":
        for seat in (1, 2):
            offers.make(party.id, party[seat], Offer.DRAW)
    else:
        party.play(ending)
    assert (party.table.last_moves, party.table.sealed) == (["1:d2", "2:d7", ending], [])


def test_a_bot_is_told_its_own_step_alone():
    party = Party("antshouse", 2, OPEN | {"start": "corners"}, bots={2: "easy"})
    moves.play_for_bot(party.id, 2, 0, "g7")
    party.play("1:b2 1:pass")
    assert [turn.fixed for turn in timers.wake(party.id)] == ["g7"]
