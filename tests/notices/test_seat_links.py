"""From a mail, opened in a browser that has no seat, to that seat."""

import re

import pytest
from django.test import Client

from icehouse.notices.models import Address
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from tests.accounts.visits import register, seen_as
from tests.support.tables import Party

NOTICES = "/account/notices"


@pytest.fixture
def party(work, smtp):
    """Bob has been mailed that it is his move in a rated game. `link` is that mail's."""
    party = Party(clock=TimeControl.days(3), rated=True)
    party.client(2).post(NOTICES, {"email": "bob@example.org"})
    work()
    Client().post(smtp.last_link())
    party.play("Sa1")
    work(4000)
    party.link, party.stop = links_in(smtp)
    smtp.received.clear()
    return party


def links_in(smtp):
    return re.findall(r"http://testserver(\S+)", smtp.received[-1].get_content())


@pytest.mark.parametrize("has_password", [False, True])
def test_a_mail_leads_to_the_seat_and_signs_nobody_out(party, smtp, work, client, has_password):
    laptop, table = party.client(2), f"/t/{party.id}"
    if has_password:
        register(laptop, "bob")
    assert laptop.get(party.link).url == table
    page = client.get(party.link).text
    assert ("Are you Bob?" in page, "with a password" in page) == (True, has_password)
    assert "bob@example.org" not in page

    # Whoever it is forwarded to can do no more than this.
    client.post(party.link)
    work()
    assert (seen_as(client), smtp.received[-1]["To"]) == (None, "bob@example.org")

    (link,) = links_in(smtp)
    scanner = Client()
    assert (scanner.get(link).status_code, seen_as(scanner)) == (200, None)
    assert client.post(link).url == table
    client.post(table, {"turn": 1, "move": "Sb2"})
    assert (party.table.ply, seen_as(laptop)) == (2, "Bob")
    assert (scanner.post(link).status_code, client.get(link).url) == (404, table)
    assert ("old_password" in client.get("/account").text) == has_password


def test_a_link_ends_with_its_hour_or_its_address_and_never_opens_the_admin(party, smtp, work):
    def fresh_link():
        Client().post(party.link)
        work()
        return links_in(smtp)[0]

    link = fresh_link()
    work(3700)
    assert Client().post(link).status_code == 404
    link = fresh_link()
    assert Client().get(link).status_code == 200
    Person.objects.update(is_staff=True)
    assert Client().post(link).status_code == 404
    assert "Mail me" not in Client().get(party.link).text
    Person.objects.update(is_staff=False)
    Address.objects.all().delete()
    assert Client().post(link).status_code == 404
    assert "Is this your game?" in Client().get(party.link).text


def test_a_browser_that_is_somebody_else_is_warned_and_stays_so(party, smtp, work):
    ann = party.client(1)
    assert "This browser plays as Ann." in ann.get(party.link).text
    ann.post(party.link)
    work()
    assert "has been here as Ann" in ann.get(links_in(smtp)[0]).text
    assert seen_as(ann) == "Ann"


def test_a_tables_own_address_offers_the_way_to_a_seat(party, smtp, work, client):
    table, elsewhere = f"/t/{party.id}", f"/t/{Party().id}/seat"
    assert f"{table}/seat" in client.get(table).text
    assert f"{table}/seat" not in party.client(1).get(table).text
    assert "Are you Bob" not in client.get(f"{elsewhere}?{party.link.partition('?')[2]}").text
    assert client.post(f"{table}/seat", {"email": "no"}).status_code == 422
    asked = [(elsewhere, "bob"), (f"{table}/seat", "eve"), (f"{table}/seat", "BOB")]
    told = set()
    for address, name in asked:
        page = client.post(address, {"email": f"{name}@example.org"}, follow=True)
        told.add(str(*page.context["messages"]))
    work()
    assert (len(told), len(smtp.received)) == (1, 1)
    assert client.post(links_in(smtp)[0]).url == table


def test_no_page_says_that_mail_comes_after_unsubscribing(party, client):
    bob = party.client(2)
    assert "goes to bob@example.org, at most" in bob.get(NOTICES).text
    client.post(party.stop)
    page = bob.get(NOTICES).text
    assert ("No news goes to bob@example.org" in page, "at most" in page) == (True, False)
    assert "No more of these mails" in client.get(party.stop).text
