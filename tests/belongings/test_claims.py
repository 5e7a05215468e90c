"""A guest's address, token and push follow them, but never without the account owner's word."""

import pytest
from django.test import Client

from icehouse.accounts import links, resets
from icehouse.notices.models import Address, Subscription
from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.tables.clock import DAY, TimeControl
from tests.accounts.visits import PASSWORD
from tests.belongings.doors import (
    answer,
    browser_of,
    by_admin,
    by_device_link,
    by_password,
    go_through,
    path_of,
)
from tests.belongings.furnishing import give_address
from tests.rivals.games import between
from tests.support import jobs
from tests.support.mail import MailServer
from tests.support.push import PushService

GUESTS, OWN = "gil@example.org", "ann@example.org"


@pytest.fixture(autouse=True)
def _mail_is_on(settings):
    settings.MAIL_IS_ON = True


def addresses():
    return list(Address.objects.order_by("pk").values_list("person", "email", "is_verified"))


def holder_of(token):
    me = Client().get("/api/v1/me", headers={"Authorization": f"Bearer {token}"})
    return me.json()["name"] if me.status_code == 200 else None


@pytest.mark.parametrize("door", [by_password, by_admin, links.for_locked_out, resets.path_for])
def test_an_address_is_shown_and_attached_only_once_it_is_kept(account, guest, visitor, door):
    give_address(guest, GUESTS)
    door = door(account)
    assert f"Your address, {GUESTS}" in visitor.get(door).text
    question = go_through(visitor, door)
    assert GUESTS in question.text
    assert "you get no mail about your games" in question.text
    assert not Address.objects.filter(person=account).exists()
    landing = answer(visitor, question, take="")
    assert f"Your mail goes to {GUESTS}" in landing.text
    assert addresses() == [(account.pk, GUESTS, True)]
    assert path_of(answer(visitor, question, take="")) == path_of(landing) != path_of(question)


def test_a_private_link_does_not_attach_an_address_without_the_password(account, guest, visitor):
    give_address(guest, GUESTS)
    question = go_through(visitor, by_device_link(account))
    assert answer(visitor, question, take="", password="a guess").status_code == 422
    assert not Address.objects.filter(person=account).exists()
    answer(visitor, question, take="", password=PASSWORD)
    assert addresses() == [(account.pk, GUESTS, True)]


@pytest.mark.parametrize(("pressed", "email"), [({"take": ""}, GUESTS), ({}, OWN)])
def test_an_account_with_another_address_chooses(account, guest, visitor, pressed, email):
    give_address(account, OWN)
    give_address(guest, GUESTS)
    question = go_through(visitor)
    assert f"It would replace {OWN}" in question.text
    assert f"Your mail goes to {email}" in answer(visitor, question, **pressed).text
    assert addresses() == [(account.pk, email, True)]


@pytest.mark.parametrize(
    ("own", "guests"),
    [((OWN, True), (OWN, True)), ((OWN, False), (OWN, True)), ((OWN, True), (GUESTS, False))],
    ids=["the same", "the same, confirmed by the guest", "another that was never confirmed"],
)
def test_nothing_is_asked_when_there_is_nothing_to_choose(account, guest, visitor, own, guests):
    give_address(account, *own)
    give_address(guest, *guests)
    assert path_of(go_through(visitor)) != "/account/claim"
    assert addresses() == [(account.pk, OWN, True)]


def test_the_question_stays_on_every_page_until_it_is_answered(account, guest, visitor):
    give_address(guest, GUESTS)
    question = go_through(visitor)
    assert 'href="/account/claim?next=/learn"' in visitor.get("/learn").text
    visitor.post("/account/claim", {"take": ""})  # It does not say which address it saw.
    assert not Address.objects.filter(person=account).exists()
    assert "You get no mail now" in answer(visitor, question).text
    assert (addresses(), "/account/claim" in visitor.get("/learn").text) == ([], False)


@pytest.mark.parametrize("is_after", [False, True])
def test_a_move_made_as_the_guest_signs_in_is_still_mailed(
    transactional_db, settings, time_machine, account, guest, visitor, is_after
):
    with MailServer() as smtp:
        smtp.use_in(settings)
        give_address(guest, GUESTS)
        party = between(new_guest("Bob"), guest, clock=TimeControl(DAY, 0, True))
        if not is_after:
            party.play("Sa1")
        question = go_through(visitor)
        if is_after:
            party.play("Sa1")
        Client().post("/sign-in/forgotten", {"email": GUESTS})
        jobs.work(time_machine)
        assert smtp.received == []
        answer(visitor, question, take="")
        jobs.work(time_machine)
        assert [mail["To"] for mail in smtp.received] == [GUESTS]


def test_push_goes_on_in_the_browser_that_signs_in_and_in_no_other(
    transactional_db, settings, time_machine, account, guest, visitor
):
    with PushService() as service:
        settings.PUSH_HOSTS = [service.url]
        for browser in (visitor, browser_of(guest)):
            browser.put("/account/push", service.subscription(), "application/json")
        assert "Your push notices" in visitor.get("/sign-in").text
        between(new_guest("Bob"), guest).play("Sa1")
        go_through(visitor)
        jobs.work(time_machine)
        assert service.paths == ["/secret-endpoint-0"]
        visitor.post("/sign-out")
        assert not Subscription.objects.filter(person=account).exists()


@pytest.mark.parametrize("takes", [True, False])
def test_a_token_plays_as_the_account_only_once_it_is_kept(account, guest, visitor, takes):
    own, guests = tokens.issue(account), tokens.issue(guest)
    assert "Your personal token" in visitor.get("/sign-in").text
    question = go_through(visitor)
    assert "It would replace the token that you have" in question.text
    assert (holder_of(own), holder_of(guests)) == ("Annabel", None)
    landing = answer(visitor, question, **({"take": ""} if takes else {}))
    kept, ended = (guests, own) if takes else (own, guests)
    assert (holder_of(kept), holder_of(ended)) == ("Annabel", None)
    assert path_of(landing) != path_of(question)
