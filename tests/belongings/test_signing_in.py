"""A guest is told what they have, and brings it along by any way of signing in."""

from datetime import time, timedelta

import pytest
from django.test import Client
from django.utils import timezone

from icehouse.clubs.models import Entrant, Event
from icehouse.clubs.services import clubs
from icehouse.notices.models import Preferences, Way
from icehouse.notices.preferences import mute, preferences_of
from icehouse.people.guests import new_guest
from icehouse.rivals import blocks
from icehouse.tables.selectors import find_table, holiday_end
from icehouse.tables.services import chat, holidays, offers
from tests.accounts.visits import make_link, who
from tests.belongings.doors import DOORS, browser_of, by_app, go_through, path_of
from tests.belongings.furnishing import challenge, enter, furnish, give_address
from tests.clubs.nights import Night
from tests.support.tables import Party


def ask_for_seat(person):
    party = Party().play("Sa1 Sb2")
    offers.ask_for_seat(party.id, person, party.table.invite, 2)


ONLY_THINGS = {
    "The club “Dens”, which you organise": lambda one: clubs.make_club(one, "Dens"),
    "Your place in the club “Pyramids”": lambda one: enter(Night(1), one),
    "Your entry in the event “Friday”": lambda one: enter(Night(1), one),
    "<li>1 open challenge": lambda one: challenge(one, new_guest("Bob")),
    "1 open challenge": lambda one: challenge(new_guest("Bob"), one),
    "Your request for a seat": ask_for_seat,
    "1 line of chat": lambda one: chat.speak(Party().id, one, "Nice"),
    "Your block on 1 person": lambda one: blocks.block(one, new_guest("Pest")),
    "Your holiday": lambda one: holidays.begin(one, 3),
    "Your choice of notices": lambda one: mute(one.pk, Way.PUSH),
}


@pytest.mark.parametrize("words", ONLY_THINGS)
def test_a_guest_who_has_only_this_is_warned_and_brings_it(account, guest, visitor, words):
    assert "You have nothing else to lose" in visitor.get("/sign-out").text
    assert words not in browser_of(account).get("/account/delete").text
    ONLY_THINGS[words](guest)
    for address in ("/sign-in", "/sign-out"):
        text = visitor.get(address).text
        assert (words in text, "nothing else to lose" in text) == (True, False)
    go_through(visitor)
    assert who(visitor) == account.pk
    assert words.removeprefix("<li>") in visitor.get("/account/delete").text


def run_event(browser):
    form = {"name": "Gil", "title": "Friday", "plays": "on", "first_move": 120}
    return Event.objects.get(pk=browser.post("/events/new", form).url.rpartition("/")[2])


@pytest.mark.parametrize("door", DOORS)
def test_an_organiser_who_signs_in_before_the_start_still_runs_the_event(account, door):
    organiser, door = Client(), door(account)
    event = run_event(organiser)
    Client().post(event.invite_path, {"name": "Bob"})
    assert "The club “Friday”, which you organise" in organiser.get(door).text
    go_through(organiser, door)
    organiser.post(event.get_absolute_url(), {"action": "start"})
    event.refresh_from_db()
    assert (who(organiser), event.status, event.creator) == (account.pk, "playing", account)


@pytest.mark.parametrize("door", [*DOORS, by_app])
def test_an_event_made_in_another_tab_meanwhile_comes_too(account, door):
    browser, door = Client(), door(account)
    page = browser.get(door)
    event = run_event(browser)
    go_through(browser, door, page)
    assert event.club.members.get(is_organiser=True).person == account


@pytest.mark.parametrize("has_entered", [False, True])
def test_an_entrant_who_signs_in_lands_on_the_event_entered_once(account, has_entered):
    night, browser = Night(1), Client()
    if has_entered:
        enter(night, account)
    browser.post(night.event.invite_path, {"name": "Gil"})
    page = go_through(browser)
    assert (page.status_code, path_of(page)) == (200, f"/e/{night.id}")
    browser.post(night.event.invite_path)
    assert [each.person for each in Entrant.objects.order_by("pk")] == [night.organiser, account]


def test_an_entrant_goes_where_they_asked_and_never_to_a_club_that_is_shut_to_them(account):
    night, first, second = Night(1), Client(), Client()
    for browser in (first, second):
        browser.post(night.event.invite_path, {"name": "Gil"})
    assert path_of(go_through(first, "/sign-in?next=/learn")) == "/learn"
    clubs.remove(night.club.id, night.organiser, account.public_id)
    assert go_through(second).status_code == 200


def test_challenges_can_be_answered_after_signing_in(account, guest, visitor):
    bob = new_guest("Bob")
    sent, received = challenge(guest, bob), challenge(bob, guest)
    go_through(visitor)
    for browser, table in ((visitor, received), (browser_of(bob), sent)):
        browser.post(f"/t/{table.id}", {"action": "join"})
        assert {seat.person for seat in find_table(table.id).seating.values()} == {account, bob}


def test_a_challenge_does_not_get_round_the_accounts_block(account, guest, visitor):
    blocks.block(account, pest := new_guest("Pest"))
    table = challenge(pest, guest)
    go_through(visitor)
    assert find_table(table.id).ending == "declined"


@pytest.mark.parametrize(("own", "days"), [(2, 9), (12, 12), (25, 25)])
def test_the_longer_holiday_goes_on(account, guest, visitor, own, days):
    holidays.begin(account, own)
    holidays.begin(guest, 9)
    go_through(visitor)
    assert round((holiday_end(account) - timezone.now()) / timedelta(days=1)) == days
    assert account.holidays.filter(end__gt=timezone.now()).count() == 1


def test_a_guests_holiday_is_cut_to_the_days_that_the_account_has_left(account, guest, visitor):
    now = timezone.now()
    account.holidays.create(start=now - timedelta(days=40), end=now - timedelta(days=12))
    holidays.begin(guest, 30)
    go_through(visitor)
    assert round((holiday_end(account) - now) / timedelta(days=1)) == 2


def test_the_accounts_choices_of_notices_stand_and_the_guests_fill_in(account, guest, visitor):
    Preferences.objects.create(person=account, muted=["push:chat"])
    quiet = {"quiet_from": time(22), "quiet_until": time(7), "time_zone": "Europe/Warsaw"}
    Preferences.objects.create(person=guest, muted=["push:move"], **quiet)
    go_through(visitor)
    assert Preferences.objects.values("person", "muted", *quiet).get() == {
        "person": account.pk,
        "muted": ["push:chat"],
        **quiet,
    }


def test_a_guests_choices_do_not_stop_the_mail_that_an_account_gets(account, guest, visitor):
    give_address(account, "ann@example.org")
    mute(guest.pk, Way.MAIL)
    go_through(visitor)
    assert preferences_of(account.pk).wants(Way.MAIL, "move")


def test_deleting_says_what_becomes_of_each_thing_that_there_is(guest, visitor):
    sentences = ["You resign any game", "You leave your clubs", "Your page goes", "This is erased"]
    assert not any(each in visitor.get("/account/delete").text for each in sentences)
    furnish(guest)
    text = visitor.get("/account/delete").text
    assert all(each in text for each in sentences)


def test_signing_out_names_the_way_back_that_a_guest_has(guest, visitor):
    clubs.make_club(guest, "<b>Dens</b>")
    text = visitor.get("/sign-out").text
    assert ("first set a password" in text, "<b>Dens" in text) == (True, False)
    make_link(visitor)
    assert "only by your private link" in visitor.get("/sign-out").text
