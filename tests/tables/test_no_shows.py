"""A missed first move gives the point only to someone who came, and is a game nowhere."""

import pytest
from django.test import Client

from icehouse.people import tokens
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.support.tables import attend

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]


def by_token(path, person):
    headers = {"Authorization": f"Bearer {tokens.issue(person)}"}
    assert Client().get(f"/api/v1/{path}", headers=headers).status_code == 200


WAYS_TO_COME = {
    "page": lambda table, person: client_of(person).get(table.get_absolute_url()),
    "socket": lambda table, person: attend("web", table.id, [person.pk]),
    "api": lambda table, person: by_token(f"tables/{table.id}", person),
    "me": lambda _table, person: by_token("me", person),
}


def begun(**plan):
    night = Night(2, **plan).start()
    (table,) = night.running
    return night, table, *(table.seating[seat].person for seat in (1, 2))


def overview():
    admin = client_of(Person.objects.create_superuser("boss"))
    shown = admin.get("/admin/tables/table/overview/").context
    return shown["traffic"], next(game for game in shown["games"] if game.key == "ambush")


@pytest.mark.parametrize("game", ["ambush", "quicksand", "antshouse"])
def test_when_neither_comes_neither_scores(wait, game):
    night, table, first, _second = begun(game=game)
    Client().get(table.get_absolute_url())
    WAYS_TO_COME["page"](table, first)
    wait(600)
    assert night.points == {"Ann": 0, "Bob": 0}


@pytest.mark.parametrize("come", WAYS_TO_COME.values(), ids=WAYS_TO_COME)
def test_the_second_seat_scores_if_it_came(wait, come):
    night, table, first, second = begun()
    come(table, second)
    wait(600)
    assert night.points == {first.name: 0, second.name: 1}


def test_coming_after_the_time_is_too_late(wait):
    night, table, _first, second = begun()
    wait(601, worker=False)
    WAYS_TO_COME["page"](table, second)
    assert night.points == {"Ann": 0, "Bob": 0}


def test_over_days_nobody_need_come_before_their_turn(wait):
    night, _table, first, second = begun(clock=TimeControl.days(1))
    wait(600)
    assert night.points == {first.name: 0, second.name: 1}


def test_a_forfeit_counts_as_played_nowhere(wait):
    night, table, first, second = begun(rated=True, listed=True)
    client_of(first).post(table.get_absolute_url(), {"turn": 0, "move": "Sa1"})
    wait(600)
    assert night.points == {first.name: 1, second.name: 0}
    traffic, ambush = overview()
    assert (traffic.played, traffic.people, ambush.first_seat) == (0, 0, {})
    assert not ambush.lengths
    assert [(bar.label, bar.figure) for bar in ambush.endings] == [("No first move in time", "1")]
    assert table.id not in Client().get("/lobby").text
