"""Someone who is blocked gets no seat beside whoever blocked them."""

import pytest
from django.test import Client

from icehouse.accounts.services import merge
from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.tables.services import seating
from tests.rivals.games import client_of
from tests.support.tables import Party

pytestmark = pytest.mark.django_db
OPEN = {"listed": True, "open_to_anyone": True}


def blocked_by(person):
    eve = new_guest("Eve")
    client_of(person).post(f"/p/{eve.public_id}/block")
    return eve


def lobby_link(party):
    return f"/t/{party.id}/join"


def test_the_blockers_seat_cannot_be_taken_from_the_lobby_an_invite_or_the_api():
    party = Party(present=1, **OPEN)
    eve = blocked_by(party.people[1])
    for path in (lobby_link(party), party.table.invite_path):
        answer = client_of(eve).post(path)
        assert (answer.status_code, "Ann has chosen not to play" in answer.text) == (403, True)
    headers = {"Authorization": f"Bearer {tokens.issue(eve)}"}
    path = f"/api/v1/tables/{party.id}/seats"
    assert Client().post(path, {}, "application/json", headers=headers).status_code == 403
    assert party.table.free_seats == [2]
    client_of(party.people[1]).post(f"/p/{eve.public_id}/block", {"undo": ""})
    assert client_of(eve).post(lobby_link(party)).status_code == 302


def test_nor_can_an_open_seat_beside_the_blocker_at_anothers_table():
    party = Party("antshouse", 3, present=2, **OPEN)
    assert client_of(blocked_by(party.people[2])).post(lobby_link(party)).status_code == 403


def test_a_guest_at_a_private_table_has_no_say_over_the_hosts_invites():
    party = Party("antshouse", 3, present=2)
    eve = blocked_by(party.people[2])
    assert client_of(eve).post(party.table.invite_path).status_code == 302


def test_the_blocked_cannot_ask_for_a_seat_at_the_blockers_game():
    party = Party().play("Sa1 Sb2")
    asking = client_of(blocked_by(party.people[1])).post(party.table.invite_path, {"seat": 2})
    assert (asking.status_code, party.table.offers) == (403, {})


def test_a_removed_player_stays_out_after_signing_in_and_cannot_ask_for_a_seat():
    party = Party()
    seating.remove(party.id, party[1], 2)
    merge(party.people[2], account := new_guest("Bob's account"))
    assert client_of(account).post(party.table.invite_path).status_code == 403
    seating.join(party.id, new_guest("Cleo"), party.table.invite)
    assert client_of(account).post(party.table.invite_path, {"seat": 2}).status_code == 403
