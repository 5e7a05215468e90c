"""Asking for a reset, with a real mail server."""

import pytest
from django.utils import timezone

from icehouse.notices.mail import addresses
from icehouse.notices.models import Address
from icehouse.people.models import Person
from tests.accounts.visits import register, who
from tests.support import jobs
from tests.support.mail import MailServer

NEW = {"new_password1": "a different one", "new_password2": "a different one"}


@pytest.fixture
def mailed(transactional_db, time_machine, settings, party):
    """Ann's address is confirmed, and Bob's is not. Gives the server once all mail has gone."""
    for seat, email in {1: "ann@example.com", 2: "bob@example.com"}.items():
        fields = {"email": email, "email_key": email, "next_mail_at": timezone.now()}
        Address.objects.create(person_id=party[seat], is_verified=seat == 1, **fields)
    with MailServer() as smtp:
        smtp.use_in(settings)
        yield lambda: (jobs.work(time_machine), smtp)[1]


def ask(browser, email):
    return browser.post("/sign-in/forgotten", {"email": email}, follow=True)


@pytest.mark.parametrize("has_password", [True, False])
def test_a_mailed_link_gives_the_games_back(mailed, party, ann, client, has_password):
    if has_password:
        register(ann)
    ask(client, " ANN@example.com ")
    (mail,) = (smtp := mailed()).received
    assert (mail["To"], "new password" in mail.get_content()) == ("ann@example.com", has_password)
    client.post(smtp.last_link(), NEW)
    assert (who(client), who(ann)) == (party[1], None)


def test_strangers_the_unconfirmed_and_staff_get_the_same_answer_and_no_mail(mailed, client):
    Person.objects.update(is_staff=True)
    for name in ("ann", "bob", "nobody"):
        page = ask(client, f"{name}@example.com")
        assert (page.status_code, "a link is on its way" in page.text) == (200, True)
    assert mailed().received == []


def test_a_link_ends_with_its_address(mailed, party, client):
    ask(client, "ann@example.com")
    link = mailed().last_link()
    addresses.remove_address(party.people[1])
    assert client.post(link).status_code == 404


def test_a_site_without_mail_says_so(client, db):
    assert "sends no email" in ask(client, "ann@example.com").text
