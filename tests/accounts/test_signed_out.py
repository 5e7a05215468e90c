"""A browser stays signed in when it should, and is otherwise told why it is not."""

import pytest
from django.test import Client

from icehouse.accounts import resets
from icehouse.accounts.panels import SignedOut
from icehouse.live.panels import Reader
from icehouse.people.models import Person
from icehouse.people.sessions import identify, why_nobody
from tests.accounts.visits import (
    PASSWORD,
    change_password,
    make_link,
    register,
    seen_as,
    sign_in,
    who,
)


@pytest.fixture
def phone(ann):
    (phone := Client()).post(make_link(ann))
    return phone


def test_a_first_password_keeps_other_browsers_until_they_are_signed_out(party, ann, phone):
    link, first_browser = make_link(ann), party.client(1)
    before = Person.objects.get(pk=party[1]).get_session_auth_hash()
    register(ann)
    assert [seen_as(each) for each in (ann, phone, first_browser)] == ["Ann"] * 3
    assert Person.objects.get(pk=party[1]).get_session_auth_hash() == before  # Push rests on it.
    assert Client().post(link).status_code == 404
    assert "Sign them out" in ann.get("/account").text
    ann.post("/account/link/revoke")
    assert [seen_as(each) for each in (ann, phone)] == ["Ann", None]


def test_a_password_that_the_command_sets_signs_kept_browsers_out(party, ann, phone):
    register(ann)
    person = Person.objects.get(pk=party[1])
    person.set_password("from the command")
    person.save(update_fields=["password"])
    assert [seen_as(each) for each in (ann, phone)] == [None, None]


def test_hashing_a_password_more_strongly_signs_nobody_out(party, ann, client, settings):
    register(ann)
    stronger = "django.contrib.auth.hashers.ScryptPasswordHasher"
    settings.PASSWORD_HASHERS = [stronger, *settings.PASSWORD_HASHERS]
    sign_in(client)
    assert Person.objects.get(pk=party[1]).password.startswith("scrypt")
    assert [seen_as(each) for each in (ann, client)] == ["Ann", "Ann"]


def reset(ann, **typed):
    Client().post(resets.path_for(Person.objects.get(pk=who(ann))), typed)


WAYS_OUT = {
    "your password was changed": change_password,
    "sign in with the new one": lambda ann: (
        register(ann),
        reset(ann, new_password1=PASSWORD[::-1], new_password2=PASSWORD[::-1]),
    ),
    "a link in your mail": reset,
    "from another of your devices": lambda ann: ann.post("/account/link/revoke"),
    "your identity was deleted": lambda ann: ann.post("/account/delete"),
}


@pytest.mark.parametrize("why", WAYS_OUT)
def test_a_browser_that_is_signed_out_says_why_until_it_is_put_away(party, ann, phone, why):
    header = "; ".join(f"{name}={cookie.value}" for name, cookie in phone.cookies.items())
    WAYS_OUT[why](ann)
    assert identify(header) is None
    open_page = SignedOut.find(party.id, Reader(None, signed_out=why_nobody(header)))
    assert why in open_page.draw().content["why"]
    assert why in SignedOut("é", open_page.reason).draw().content["why"]
    for address in ("/games", f"/t/{party.id}"):
        page = phone.get(address).text
        assert (why in page, 'href="/sign-in' in page) == (True, True)
    assert phone.post(f"/t/{party.id}", {"action": "resign"}).status_code in (401, 403)
    phone.post("/sign-out")
    assert why not in phone.get("/games").text


def test_a_browser_that_signs_itself_out_is_given_no_other_reason(ann, phone):
    phone.post("/sign-out")
    assert "This browser" not in phone.get("/games").text
