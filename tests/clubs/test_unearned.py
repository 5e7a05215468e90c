"""Nobody gains a point, a rating or a delay at an event without playing for it."""

import pytest
from django.test import Client

from icehouse.clubs.models import Event
from icehouse.clubs.services import clubs
from icehouse.rivals.models import Rating, Result
from icehouse.tables.selectors import find_table
from icehouse.tables.services import holidays, moves
from tests.clubs.nights import Night, let_first_moves_lapse
from tests.rivals.games import client_of


@pytest.mark.parametrize("shape", [{"size": 3, "rounds": 3}, {"size": 5}], ids=["swiss", "robin"])
@pytest.mark.parametrize("is_from_0_2_0", [False, True])
def test_nobody_who_never_came_wins_by_byes_or_walkovers(work, time_machine, shape, is_from_0_2_0):
    night = Night(**shape).start()
    Event.objects.update(counts_unplayed=not is_from_0_2_0)
    while night.event.status != "over":
        let_first_moves_lapse(time_machine)
        work()
    rows = [row.split(",") for row in night.page(night.organiser, "/standings.csv").split()[1:]]
    assert any(points != "0" for _rank, _name, points, *_rest in rows) == is_from_0_2_0


def test_a_bye_stands_for_someone_who_came_to_a_game(work, time_machine):
    night = Night(3, rounds=2).start()
    came = night.event.pairings.get(second=None).first.person
    while night.event.status != "over":
        for table in night.running:
            first_move = {"turn": 0, "move": "Sa1"}
            client_of(came).get(table.get_absolute_url())
            if table.seating[1].person == came:
                client_of(came).post(table.get_absolute_url(), first_move)
        let_first_moves_lapse(time_machine)
        work()
    assert {name: points for name, points in night.points.items() if points} == {came.name: 2}


@pytest.mark.django_db
def test_a_holiday_holds_up_no_live_event(time_machine):
    night = Night(2).start()
    (table,) = night.running
    holidays.begin(table.seating[1].person, 30)
    client_of(second := table.seating[2].person).get(table.get_absolute_url())
    let_first_moves_lapse(time_machine)
    assert night.points[second.name] == 1


@pytest.mark.django_db
@pytest.mark.parametrize("how", ["withdraws", "removes"])
def test_an_organiser_who_puts_their_opponent_out_gains_no_rating(how):
    night = Night(2, rated=True).start()
    (ann, bob), (table,) = night.people, night.running
    for turn, move in enumerate(["Sa1", "Sb2"]):
        moves.play(table.id, table.seating[turn + 1].person_id, turn, move)
    if how == "withdraws":
        night.press(ann, f"withdraw:{bob.entries.get().pk}")
    else:
        clubs.remove(night.club.id, ann, bob.public_id)
    assert (find_table(table.id).ending, night.points) == ("stopped", {"Ann": 1, "Bob": 0})
    assert (Rating.objects.count(), Result.objects.count()) == (0, 0)


@pytest.mark.django_db
def test_a_game_given_up_before_any_move_is_not_among_the_lobbys_finished_ones():
    night = Night(2, listed=True).start()
    (table,) = night.running
    assert table.id in Client().get("/lobby").text
    night.press(night.people[1], "withdraw")
    assert table.id not in Client().get("/lobby").text
