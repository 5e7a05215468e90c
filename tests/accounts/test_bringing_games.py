"""A guest who becomes someone else never loses a seat unawares."""

from unittest.mock import Mock

import pytest
from django.test import Client

from icehouse.accounts import services
from icehouse.lib.refusals import Conflict, Unavailable
from icehouse.people import credentials
from icehouse.people.models import CredentialKind, Person
from icehouse.tables.models import Kind, Table
from icehouse.tables.services import chat, names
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
    assert table.sealed == [[1, "d2"]]


def test_games_stay_behind_only_after_a_warning(party, door):
    other = Party()
    guest = other.client(2)
    assert "<li>1 game</li>" in guest.get(door).text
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


def test_a_game_begun_after_the_page_was_opened_comes_along(party, door, client):
    assert 'type="hidden" name="bring" value="any"' in client.get(door).text
    client.post("/new/ambush", {"name": "Eve"})
    table = Table.objects.get(host=who(client))
    client.post(door, CREDENTIALS | {"bring": "any"})
    assert Table.objects.get(pk=table.pk).host_id == party[1]


def test_a_guest_with_no_games_is_not_merged_unasked(door, client):
    client.post("/account/name", {"name": "Eve"})
    client.post(door, CREDENTIALS | {"bring": "any"})
    assert Person.objects.get(name="Eve").heir is None


def test_nothing_opens_a_merged_guest(party, door):
    other, phone = Party(), Client()
    laptop, tablet = other.client(2), other.client(2)
    phone.post(link := make_link(laptop))
    token = credentials.issue(CredentialKind.SEAT_TOKEN, other.people[2])
    laptop.post(door, CREDENTIALS | {"bring": "on"})
    dead = Client().post(link)
    assert (dead.status_code, 'href="/sign-in"' in dead.text) == (404, True)
    bearer = {"Authorization": f"Bearer {token}"}
    assert Client().get(f"/api/v1/tables/{other.id}", headers=bearer).status_code == 401
    assert (who(phone), who(tablet)) == (None, None)
    assert other.table.seating[2].person_id == party[1]


def test_a_guests_chat_follows_through_two_merges_and_goes_with_the_identity(party, ann):
    register(ann)
    first, second = Party(), Party()
    chat.speak(party.id, first.people[2], "Nice move")
    browser = first.client(2)
    browser.post(make_link(second.client(2)), {"bring": "on"})
    browser.post("/sign-in", CREDENTIALS | {"bring": "on"})
    assert party.table.log.filter(kind=Kind.CHAT).get().author == party.people[1]
    ann.post("/account/delete", {"password": PASSWORD})
    assert set(party.people[1].merged_guests.values_list("name", flat=True)) == {""}


def test_games_that_an_outage_left_behind_come_at_the_next_sign_in(party, door, monkeypatch):
    other = Party()
    guest = other.client(2)
    with monkeypatch.context() as outage:
        outage.setattr(names, "change_table", Mock(side_effect=Unavailable("Down.")))
        assert guest.post(door, CREDENTIALS | {"bring": "on"}).status_code == 503
    guest.post(door, CREDENTIALS)
    assert who(guest) == other.table.seating[2].person_id == party[1]


def test_a_guest_who_has_just_set_a_password_is_not_merged(party):
    other = Party()
    register(other.client(2), "bob")
    with pytest.raises(Conflict):
        services.merge(other.people[2], party.people[1])
    assert other.table.seating[2].person_id == other[2]


def test_a_merged_guests_other_browsers_offer_to_sign_in_until_answered(party, door):
    other = Party()
    laptop, phone, tablet = (other.client(2) for _ in range(3))
    laptop.post(door, CREDENTIALS | {"bring": "on"})
    for browser in (phone, tablet):
        assert f'href="/sign-in?next=/t/{other.id}"' in browser.get(f"/t/{other.id}").text
    phone.post(door, CREDENTIALS)
    tablet.post("/sign-out")
    assert not any("Your games moved" in each.get("/").text for each in (phone, tablet, laptop))
