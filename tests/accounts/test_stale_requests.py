"""Another tab's request may leave before a sign-in, and be answered after it."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from icehouse.lobby import sections
from tests.accounts.visits import (
    PASSWORD,
    deliver,
    make_link,
    register,
    same_browser,
    seen_as,
    sign_in,
)
from tests.support.tables import Party


@pytest.fixture(params=["password", "link", "new password"])
def arrive(request, party, ann):
    """Gives a guest's browser a new session. Returns the name that it should then go by."""
    register(ann)

    def arrive(browser):
        if request.param == "new password":
            register(browser, "bob")
            return "Bob"
        door = "/sign-in" if request.param == "password" else make_link(ann)
        browser.post(door, {"username": "ann", "password": PASSWORD})
        return "Ann"

    return arrive


@pytest.fixture
def bob(db):
    return Party().client(2)


def test_a_request_that_finds_its_session_gone(arrive, bob):
    old_tab = same_browser(bob)
    name = arrive(bob)
    deliver(old_tab.get("/games"), bob)
    assert seen_as(bob) == name


def test_a_request_that_renews_the_old_session(arrive, bob):
    late = same_browser(bob).get("/games")
    assert settings.SESSION_COOKIE_NAME in late.cookies
    name = arrive(bob)
    deliver(late, bob)
    assert seen_as(bob) == name


def test_a_request_whose_session_ends_while_it_is_being_served(arrive, bob, monkeypatch):
    old_tab, names = same_browser(bob), []
    monkeypatch.setattr(sections, "mine", lambda *_: names.append(arrive(bob)) or [])
    late = old_tab.get("/games")
    deliver(late, bob)
    assert (late.status_code, [seen_as(bob)]) == (200, names)


def test_a_request_that_makes_a_new_guest(arrive, bob):
    old_tab = same_browser(bob)
    name = arrive(bob)
    deliver(old_tab.post("/account/name", {"name": "Eve"}), bob)
    assert seen_as(bob) == name


def test_signing_out_ends_both_sessions_that_a_race_has_left(ann, client):
    register(ann)
    late = Client().post("/account/name", {"name": "Eve"})
    sign_in(client)
    deliver(late, client)
    client.post("/sign-out")
    assert seen_as(client) is None


def test_a_session_is_renewed_once_a_day(ann, monkeypatch):
    assert [bool(ann.get("/games").cookies.get(settings.SESSION_COOKIE_NAME)) for _ in "12"] == [
        True,
        False,
    ]
    before, tomorrow = Session.objects.get().expire_date, timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert ann.get("/games").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 400 * 24 * 3600
    assert Session.objects.get().expire_date - before > timedelta(hours=23)


@pytest.mark.parametrize("name", ["icehouse_session", "icehouse_session_0123abcd"])
def test_a_cookie_from_the_first_release_or_another_folder_still_works(ann, client, name, settings):
    key = ann.session.session_key
    ann.get("/games")
    settings.SESSION_COOKIE_NAME = "icehouse_session_here"
    client.cookies.load({"icehouse_session_neighbour": "n" * 32, name: key})
    assert seen_as(client) == "Ann"
    assert client.cookies["icehouse_session_here"].value == key
    assert client.cookies["icehouse_session_neighbour"].value == "n" * 32
