import re

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from icehouse.accounts.services import delete_identity
from icehouse.jobs import queue
from icehouse.jobs.models import Job
from icehouse.notices.models import Address
from icehouse.tables.clock import TimeControl
from icehouse.tables.services import chat, seating
from tests.support.mail import HANG
from tests.support.programs import free_port
from tests.support.tables import Party

SLOW = TimeControl.days(3)
PAGE = "/account/notices"


@pytest.fixture
def party(work, smtp):
    """Bob has confirmed his address."""
    party = Party(clock=SLOW)
    party.client(2).post(PAGE, {"email": "Bob@example.org"})
    work()
    Client().post(smtp.last_link())
    smtp.received.clear()
    return party


def with_bob(party, **plan):
    other = Party(present=1, **plan)
    other.people[2] = party.people[2]
    seating.join(other.id, party.people[2], other.table.invite)
    return other


def test_an_address_gets_no_news_until_a_post_confirms_it(work, smtp):
    party = Party(clock=SLOW)
    party.people[2].email = "old@example.org"
    party.people[2].save()
    client = party.client(2)
    assert "old@example.org" in client.get(PAGE).text
    client.post(PAGE, {"email": "bob@example.org"})
    work()
    assert "Confirm my address" in Client().get(smtp.last_link()).text
    party.play("Sa1")
    work()
    assert [mail["Subject"] for mail in smtp.received] == ["Confirm your address at Icehouse"]


def test_a_link_confirms_only_the_address_that_it_was_sent_to(work, smtp):
    client = Party().client(2)
    client.post(PAGE, {"email": "bob@example.org"})
    work()
    client.post(PAGE, {"email": "stranger@example.org"})
    assert Client().post(smtp.last_link()).status_code == 404
    assert not Address.objects.get().is_verified


def test_no_form_floods_an_address_or_tells_that_it_was_held_back(work, smtp):
    client = Party().client(2)
    pages = set()
    for number in range(6):
        answer = client.post(PAGE, {"email": f"victim+{number}@example.org"}, follow=True)
        pages.add((answer.status_code, str(*answer.context["messages"])))
        work()
    assert (len(smtp.received), len(pages)) == (3, 1)


def test_slow_games_are_gathered_into_one_mail_an_hour(party, smtp, work):
    second, live = with_bob(party, clock=SLOW), with_bob(party, clock=TimeControl.fischer(600, 0))
    for each in (party, second, live):
        each.play("Sa1")
    work()
    (mail,) = smtp.received
    assert (mail["To"], mail["Subject"]) == ("Bob@example.org", "News from 2 games")
    assert [each.id in mail.get_content() for each in (party, second, live)] == [True, True, False]
    party.play("Sb2 Sf6")
    work(3500)
    assert len(smtp.received) == 1
    work(200)
    assert smtp.received[1]["Subject"] == "Ambush · Ann: It is your move."


def test_the_unsubscribe_link_is_whole_on_the_wire(party, smtp, work, settings):
    settings.PUBLIC_URL = "https://pyramid-games.of-a-club-with-a-long-name.example.org"
    party.people[1].name = "Żółć Źdźbło-Gżegżółka Łęcka"
    party.people[1].save()
    party.play("Sa1")
    work()
    head = smtp.raw[-1].partition(b"\r\n\r\n")[0].decode("ascii")
    assert f"List-Unsubscribe: <{smtp.last_link()}>" in head.split("\r\n")
    assert "List-Unsubscribe-Post: List-Unsubscribe=One-Click" in head.split("\r\n")
    assert re.search(r"Message-ID:\s+<[0-9.]+@pyramid-games\.\S+\.org>", head)
    assert max(map(len, re.findall(r"=\?\S+\?=", head))) <= 75  # RFC 2047, 2


def test_one_click_stops_the_mails(party, smtp, work):
    party.play("Sa1")
    work()
    (mail,) = smtp.received
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = mail["List-Unsubscribe"].strip(" <>")
    assert Client(enforce_csrf_checks=True).post(link).status_code == 200
    party.play("Sb2 Sf6")
    work(4000)
    assert len(smtp.received) == 1


@pytest.mark.parametrize("trouble", ["451 Try later", "450 bob@example.org is busy", HANG])
def test_a_mail_that_fails_is_tried_again(party, smtp, work, settings, caplog, trouble):
    settings.EMAIL_TIMEOUT = 3 if trouble == HANG else 60
    smtp.answers = [trouble]
    party.play("Sa1")
    work(21)
    job = Job.objects.get()
    assert "mail server" in job.failure
    assert "example.org" not in f"{job.failure}{job.arguments}{caplog.text}"
    work(15)
    assert len(smtp.received) == 1


def test_a_refusal_for_good_is_not_tried_again_unless_an_admin_asks(party, smtp, work, caplog):
    smtp.answers, smtp.attempts = ["550 No bob@example.org here"], 0
    party.play("Sa1")
    chat.speak(party.id, party.people[1], "hello")
    work(4000)
    job = Job.objects.get()
    assert (smtp.attempts, job.due_at) == (1, None)
    assert job.failure == "The mail server refused the recipient. It answered 550."
    assert "example.org" not in caplog.text
    queue.retry([job.pk])
    work()
    assert "It is your move." in smtp.received[0]["Subject"]


def test_deleting_an_identity_deletes_its_address(party):
    delete_identity(party.people[2])
    assert not Address.objects.exists()


def test_without_mail_the_site_says_so_and_takes_no_address(db):
    client = Party().client(1)
    assert "sends no e-mail" in client.get(PAGE).text
    assert client.post(PAGE, {"email": "ann@example.org"}).status_code == 409


def test_the_test_mail_arrives_or_names_what_is_wrong(smtp, settings):
    def trouble(address="owner@example.org"):
        with pytest.raises(CommandError) as raised:
            call_command("testmail", address)
        return str(raised.value)

    call_command("testmail", "owner@example.org")
    assert smtp.received[0]["To"] == "owner@example.org"
    assert "not an e-mail address" in trouble("owner")
    smtp.answers = ["550 No"]
    assert "refused the recipient" in trouble()
    smtp.answers = ["554 5.7.1 Relay access denied"]
    assert "554 5.7.1 Relay access denied" in trouble()
    settings.EMAIL_USE_TLS = True
    assert "lacks the TLS" in trouble()
    settings.EMAIL_PORT = free_port()
    assert "Nothing listens" in trouble()
    settings.MAIL_IS_ON = False
    assert "Set EMAIL_URL" in trouble()
