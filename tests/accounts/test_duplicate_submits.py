"""A form is sent twice, before the first answer's cookies have come or after."""

from unittest.mock import Mock

import pytest
from django.test import Client

from icehouse.people import credentials
from icehouse.people.models import Person
from tests.accounts.visits import (
    PASSWORD,
    form_on,
    make_link,
    register,
    same_browser,
    seen_as,
    sign_in,
    who,
)
from tests.support.tables import Party

NEW = "a different one"


@pytest.fixture(params=["first answer lost", "first cookies kept"])
def press_twice(request):
    """Returns the browser, and the page that it ends on."""

    def press_twice(browser, address, **fields):
        browser = same_browser(browser, enforce_csrf_checks=True)
        fields |= form_on(browser, "/account")
        is_lost = request.param == "first answer lost"
        first = same_browser(browser, enforce_csrf_checks=True) if is_lost else browser
        assert first.post(address, fields).status_code == 302
        page = browser.post(address, fields, follow=True)
        assert page.status_code == 200
        return browser, page

    return press_twice


@pytest.mark.parametrize("is_guest", [True, False], ids=["guest", "stranger"])
def test_saving_a_first_password(press_twice, party, is_guest):
    typed = {"username": "ann", "new_password1": PASSWORD, "new_password2": PASSWORD}
    browser, page = press_twice(party.client(1 if is_guest else None), "/account/password", **typed)
    assert page.text.count("Your password is set") == 1
    assert who(browser) == Person.objects.get(username="ann").pk
    assert (who(browser) == party[1]) == is_guest


def test_changing_a_password(press_twice, party, ann):
    register(ann)
    assert 'name="username" autocomplete="username" value="ann"' in ann.get("/account").text
    typed = {
        "username": "ann",
        "old_password": PASSWORD,
        "new_password1": NEW,
        "new_password2": NEW,
    }
    browser, page = press_twice(ann, "/account/password", **typed)
    assert (page.text.count("Your password is changed"), who(browser)) == (1, party[1])


def test_a_guest_who_types_an_accounts_password_there_does_not_lose_their_seats(party, ann):
    register(ann)
    assert "taken" in register(bob := party.client(2)).text
    assert who(bob) == party[2]


@pytest.mark.parametrize("by", ["password", "link"])
def test_signing_in(press_twice, party, ann, by):
    register(ann)
    other, door = Party(), "/sign-in" if by == "password" else make_link(ann)
    browser, page = press_twice(
        other.client(2), door, username="ann", password=PASSWORD, bring="on"
    )
    assert page.text.count("You are playing as Ann") == 1
    assert who(browser) == other.table.seating[2].person_id == party[1]


@pytest.mark.parametrize("address", ["/sign-out", "/account/delete"])
def test_leaving(press_twice, ann, address):
    browser, _page = press_twice(ann, address)
    assert seen_as(browser) is None


def test_a_form_without_its_token_still_does_nothing(party, ann):
    register(ann)
    forged = same_browser(party.client(2), enforce_csrf_checks=True)
    answers = [sign_in(forged), forged.post("/sign-out"), forged.post("/account/delete")]
    assert ([answer.status_code for answer in answers], who(forged)) == ([403] * 3, party[2])


def test_making_a_link_and_reloading_its_page(press_twice, ann, monkeypatch):
    monkeypatch.setattr(credentials, "issue", issue := Mock(wraps=credentials.issue))
    browser, page = press_twice(ann, "/account/link")
    assert browser.get("/account/link").context["url"] == page.context["url"]
    assert issue.call_count == 1
    assert Client().get(page.context["url"]).status_code == 200
