"""A guest who becomes someone else never loses a seat unawares."""

import pytest

from icehouse.people.models import Person
from tests.accounts.visits import PASSWORD, make_link, register, who
from tests.support.tables import Party

CREDENTIALS = {"username": "ann", "password": PASSWORD}


@pytest.fixture(params=["password", "link"])
def door(request, ann):
    """An address at which a browser can become Ann."""
    if request.param == "link":
        return make_link(ann)
    register(ann)
    return "/sign-in"


def test_games_come_along(party, door):
    other = Party("antshouse").play("1:Ad1 2:Ad8 1:d2")
    guest = other.client(1)
    assert 'name="bring" checked' in guest.get(door).text
    guest.post(door, CREDENTIALS | {"bring": "on"})
    table = other.table
    assert who(guest) == table.seating[1].person_id == table.host_id == party[1]
    assert table.sealed == []


def test_games_stay_behind_only_after_a_warning(party, door):
    other = Party()
    guest = other.client(2)
    assert "you lose your seat" in guest.get(door).text
    guest.post(door, CREDENTIALS)
    assert (who(guest), other.table.seating[2].person_id) == (party[1], other[2])


def test_nobody_gets_both_seats_of_a_game(party, door):
    bob = party.client(2)
    bob.post(door, CREDENTIALS | {"bring": "on"})
    assert who(bob) == party[1]
    assert party.table.seating[2].person_id == party[2]


def test_an_accounts_games_are_never_moved(door):
    other = Party()
    register(cleo := other.client(1), "cleo")
    assert "signed in as cleo" in cleo.get(door).text
    cleo.post(door, CREDENTIALS | {"bring": "on"})
    assert other.table.seating[1].person_id == other[1]


def test_a_blocked_guest_cannot_take_a_seat_to_another_name(door):
    other = Party()
    Person.objects.filter(pk=other[1]).update(is_blocked=True)
    assert other.client(1).post(door, CREDENTIALS | {"bring": "on"}).status_code == 403
    assert other.table.seating[1].person_id == other[1]
