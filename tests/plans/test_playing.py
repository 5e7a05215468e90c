"""What the server plays, keeps and clears."""

from datetime import timedelta

import pytest
from django.db import DatabaseError

from icehouse.accounts.services import delete_identity, merge
from icehouse.admissions import expulsions
from icehouse.lib import rows
from icehouse.people.guests import new_guest
from icehouse.plans.models import MovePlan
from icehouse.plans.selectors import count_played_for
from icehouse.staff.verification import verify
from icehouse.tables.clock import DAY
from icehouse.tables.models import Offer
from icehouse.tables.services import (
    endings,
    holidays,
    moves,
    offers,
    opening,
    packing,
    seating,
    timers,
)
from tests.belongings.furnishing import hand_over
from tests.plans.slow import Slow
from tests.staff.admins import page, plain, promote
from tests.support.rooms import Room, held

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    """Ann has moved, and waits for Bob."""
    return Slow().play("Sa1")


def test_a_line_is_played_a_pair_at_a_time_and_its_branches_are_kept(party):
    party.plan("Sf6 Sa2 Se6 Sa3", "Sf6 Sa2 Sd6 Sa4", "Sf6 Sa2", "Sf5 Sb1").play("Sf6")
    assert (party.moves, party.plans()) == ("Sa1 Sf6 Sa2", ["Se6 Sa3", "Sd6 Sa4"])
    party.play("Sd6")
    assert (party.moves, party.table.waiting) == ("Sa1 Sf6 Sa2 Sd6 Sa4", (2,))
    assert not MovePlan.objects.exists()
    assert verify(party.id) == []


@pytest.mark.parametrize(
    ("move", "answer", "left"),
    [
        ("Sf6", " Sb1", []),
        ("Sf5", " Sa2", ["Se6 Sa3 Sd6 Sa4"]),
        ("Sa4", " Sa2", ["Se6 Sa3"]),
        ("Sa3", " Sa2", []),
        ("Sa2", "", []),
    ],
    ids=["named", "any other", "partly spoilt", "spoilt", "answer illegal"],
)
def test_a_star_answers_what_no_other_line_names_while_that_is_legal(party, move, answer, left):
    party.plan("* Sa2 Se6 Sa3 Sd6 Sa4", "Sf6 Sb1").play(move)
    assert (party.moves, party.plans()) == (f"Sa1 {move}{answer}", left)


def test_any_other_move_clears_them_for_good(party):
    party.plan("Sf6 Sa2").play("Sf5 Sb1 Sf6")
    assert (party.table.waiting, MovePlan.objects.exists()) == ((1,), False)


def test_plans_of_both_seats_answer_each_other(party):
    """Only a waiting seat can plan, so Bob's row is written by hand."""
    party.plan("Sf6 Sa2 Se6 Sa3")
    lines = [["Sa2", "Se6"]]
    MovePlan.objects.create(table_id=party.id, seat=2, person_id=party[2], turn=2, lines=lines)
    assert party.play("Sf6").moves == "Sa1 Sf6 Sa2 Se6 Sa3"


def test_a_move_that_is_sent_again_is_not_answered_again(party):
    party.plan("* Sa2 Se6 Sa3")
    for client_id in ("one", "one", ""):
        moves.play(party.id, party[2], 1, "Sf6", client_id)
    assert (party.moves, party.plans()) == ("Sa1 Sf6 Sa2", ["Se6 Sa3"])


def test_a_failure_before_the_commit_leaves_neither_move_and_the_plan_whole(party, monkeypatch):
    def fail(entries):
        raise DatabaseError

    party.plan("Sf6 Sa2 Se6 Sa3")
    monkeypatch.setattr(rows, "insert", fail)
    with pytest.raises(DatabaseError):
        party.play("Sf6")
    monkeypatch.undo()
    assert (party.moves, party.plans()) == ("Sa1", ["Sf6 Sa2 Se6 Sa3"])
    assert party.play("Sf6").moves == "Sa1 Sf6 Sa2"


def test_a_table_that_was_held_before_the_plan_was_made_still_gets_its_answer(party):
    before = held(party.table)
    party.plan("Sf6 Sa2")
    assert moves.play(party.id, party[2], 1, "Sf6", held=before).turn == 3


def test_open_pages_show_both_moves_as_fresh_ones_do(party):
    room = Room(party.play("Sf6 Sa2").plan("Se6 Sa3"))
    room.play(2, "Se6")
    assert room.table.ply == 5
    for seat, shown in room.pages:
        assert shown.shown() == room.fresh(seat).shown()


def test_a_planned_first_move_starts_the_clocks_and_leaves_the_planner_all_their_time():
    table = Slow().plan("Sa1 Sf6", seat=2).play("Sa1").table
    assert (table.is_under_way, table.clock.running) == (True, (1,))
    assert table.clock.left == (3 * DAY, 3 * DAY)


def test_in_an_event_a_planned_first_move_averts_a_forfeit():
    party = Slow()
    terms = opening.Plan(party.table.position, clock=party.table.clock.control)
    party.id = opening.assign_table(party[1], terms, [*party.people.values()], 3600).id
    assert party.table.forfeit_at
    party.plan("* Sf6", seat=2).play("Sa1")
    assert (party.table.waiting, party.table.forfeit_at) == ((1,), None)


def test_it_plays_during_a_holiday_and_the_opponents_time_runs(party):
    party.play("Sf6 Sa2").plan("Se6 Sa3")
    holidays.begin(party.people[1], 5)
    table = party.play("Se6").table
    assert (table.ply, table.clock.running) == (5, (2,))
    assert table.wake_at - table.moved_at == pytest.approx(timedelta(2.25), abs=timedelta(0, 5))


def test_a_bot_is_answered_and_woken_again():
    party = Slow(bots={2: "easy"}).play("Sa1").plan("* Sa2")
    timers.wake(party.id)
    moves.play_for_bot(party.id, 2, 1, "Sf6")
    assert [turn.turn for turn in timers.wake(party.id)] == [3]


def take_back(party):
    offers.make(party.id, party[1], Offer.TAKEBACK)
    offers.make(party.id, party[2], Offer.TAKEBACK)


@pytest.mark.parametrize(
    "happening",
    [
        take_back,
        lambda party: hand_over(party, 1, new_guest("Phone"), party.people[2]),
        lambda party: endings.resign(party.id, party[2]),
        lambda party: delete_identity(party.people[1]),
        lambda party: merge(party.people[1], party.people[2]),
    ],
    ids=["takeback", "handover", "end", "deletion", "same person"],
)
def test_they_are_cleared_by(party, happening):
    happening(party.play("Sf6 Sa2").plan("* Sa3"))
    assert not MovePlan.objects.exists()


def test_they_go_with_someone_who_stands_up():
    party = Slow().plan("* Sf6", seat=2)
    seating.stand_up(party.id, party[2])
    seating.join(party.id, new_guest("Cleo"), party.table.invite)
    assert party.play("Sa1").moves == "Sa1"


def test_they_outlast_offers_the_opponents_handover_and_their_owners_sign_in(party):
    party.play("Sf6 Sa2").plan("* Sa3")
    offers.make(party.id, party[2], Offer.DRAW)
    hand_over(party, 2, phone := new_guest("Phone"), party.people[1])
    merge(party.people[1], account := new_guest("Account"))
    party.people = {1: account, 2: phone}
    assert party.plans() == ["* Sa3"]
    assert (party.play("Se6").table.ply, count_played_for(party.table, account.pk)) == (5, 1)


@pytest.mark.parametrize(("is_invited", "played"), [(False, "Sa1 Sf6 Sa2"), (True, "Sa1 Sf6")])
def test_they_play_for_the_blocked_who_may_finish_but_not_for_those_shut_out(
    party, settings, is_invited, played
):
    party.plan("* Sa2")
    settings.IS_INVITED = is_invited
    expulsions.expel(new_guest("Admin"), "Rude", [party[1]])
    assert party.play("Sf6").moves == played


def test_a_planned_move_can_end_the_game_which_is_then_packed_and_shown_to_the_admin():
    *earlier, theirs, last = Slow().play_out().moves.split()
    party = Slow(rated=True).play(" ".join(earlier))
    party.plan(f"{theirs} {last}", seat=3 - party.table.waiting[0]).play(theirs)
    packing.pack(party.id)
    assert (party.table.status, verify(party.id)) == ("over", [])
    assert "Planned move" in plain(page(promote(party, 1), party))
