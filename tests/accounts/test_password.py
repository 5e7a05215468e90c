from dataclasses import replace

import pytest
from django.test import Client

from icehouse.accounts import services
from icehouse.guards import limits
from icehouse.lib.refusals import Conflict
from icehouse.people.models import Person
from tests.accounts.visits import PASSWORD, make_link, register, sign_in, who


def test_a_guest_sets_a_password_keeps_their_games_and_signs_in_anywhere(party, ann, client):
    assert register(ann).status_code == 302
    assert sign_in(client, "ANN").status_code == 302
    assert who(ann) == who(client) == party.table.seating[1].person_id


def test_a_stranger_may_start_with_a_password(client, db):
    register(client)
    assert Person.objects.get(pk=who(client)).check_password(PASSWORD)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"username": "BOB"}, "taken"),
        ({"username": "guest-1"}, "taken"),
        ({"username": "a b"}, "valid username"),
        ({"password": "short"}, "too short"),
        ({"password": "password"}, "too common"),
        ({"new_password2": "something else"}, "differ"),
    ],
)
def test_bad_credentials_are_explained(party, ann, typed, words):
    register(party.client(2), "bob")
    page = register(ann, **typed)
    assert (page.status_code, words in page.text) == (422, True)
    assert Person.objects.get(pk=who(ann)).is_guest


def test_a_username_taken_in_the_same_instant_is_refused(party):
    register(party.client(2), "bob")
    with pytest.raises(Conflict):
        services.set_password(party.people[1], "bob", PASSWORD)
    assert party.people[1].is_guest


def test_a_new_password_needs_the_old_one_and_shuts_out_other_browsers(party, ann, client):
    register(ann)
    sign_in(client)
    link = make_link(ann)
    change = {
        "new_password1": "a different one",
        "new_password2": "a different one",
        "username": "eve",
    }
    assert ann.post("/account/password", change | {"old_password": "wrong"}).status_code == 422
    assert who(client) == party[1]
    ann.post("/account/password", change | {"old_password": PASSWORD})
    assert (who(ann), who(client), client.get(link).status_code) == (party[1], None, 404)
    assert sign_in(Client()).status_code == 422
    assert sign_in(Client(), password="a different one").status_code == 302


@pytest.mark.parametrize("username", ["ann", "nobody", "\0", "a" * 5000], ids=range(4))
def test_a_wrong_sign_in_leaves_a_guest_as_they_were(party, ann, username):
    register(ann)
    bob = party.client(2)
    assert sign_in(bob, username, "wrong", bring="on").status_code == 422
    assert who(bob) == party.table.seating[2].person_id


@pytest.mark.parametrize(
    ("onward", "followed"),
    [("/t/abc", True), ("//example.com", False), ("nonsense", False), ("/a%0Ab", False)],
)
def test_signing_in_leads_on_only_within_the_site(ann, client, onward, followed):
    register(ann)
    usual = sign_in(Client()).url
    assert sign_in(client, query=f"?next={onward}").url == (onward if followed else usual)


@pytest.mark.parametrize("address", ["/sign-in", "/account/password", "/account/delete"])
def test_guessing_a_password_is_limited(ann, rate_limits, monkeypatch, address):
    register(ann)
    monkeypatch.setattr(limits, "SIGN_INS", replace(limits.SIGN_INS, rate="1 per hour"))
    guess = {"username": "ann", "password": "wrong", "old_password": "wrong"}
    assert [ann.post(address, guess).status_code for _ in range(2)] == [422, 429]
