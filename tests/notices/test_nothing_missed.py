"""News reaches whoever becomes reachable later, and never waits behind lesser news."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client
from django.utils import timezone

import games
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import chat, offers, opening, seating, timers
from tests.accounts.visits import PASSWORD
from tests.belongings.doors import answer, browser_of, by_password, go_through
from tests.rivals.games import between, client_of
from tests.support.tables import Party

SLOW = TimeControl.days(1)
PAGE = "/account/notices"
MOVE = "Ambush · Ann: It is your move."


@pytest.fixture
def party(work):
    return Party(clock=SLOW)


@pytest.fixture
def mailed(work, smtp):
    def mailed(seconds=30, texts=False):
        work(seconds)
        said = [mail.get_content() if texts else mail["Subject"] for mail in smtp.received]
        smtp.received.clear()
        return said

    return mailed


@pytest.fixture
def give_address(work, smtp):
    """Gives a function that opens the link and confirms."""

    def give_address(person, email="bob@example.org"):
        client_of(person).post(PAGE, {"email": email})
        work()
        link = smtp.last_link()
        smtp.received.clear()
        return lambda: Client().post(link)

    return give_address


def run_low(time_machine, days):
    time_machine.move_to(timezone.now() + timedelta(days))
    for table_id in timers.due_tables(9):
        timers.wake(table_id)


@pytest.mark.parametrize("is_given_first", [True, False])
def test_a_move_is_mailed_once_the_address_is_confirmed(
    party, give_address, mailed, is_given_first
):
    if is_given_first:
        confirm = give_address(party.people[2])
    party.play("Sa1")
    if not is_given_first:
        confirm = give_address(party.people[2])
    assert mailed() == []
    confirm()
    assert mailed() == [MOVE]
    confirm()
    assert mailed(4000) == []


def test_a_result_is_kept_for_an_address_that_is_not_confirmed_yet(party, give_address, mailed):
    confirm = give_address(party.people[2])
    party.play("Sa1 Sb2 1:leave")
    assert mailed() == []
    confirm()
    assert mailed() == ["Ambush · Ann: Bob wins · Resignation."]


def test_a_warning_is_mailed_to_an_address_given_after_it(give_address, mailed, time_machine):
    party = Party().play("Sa1 Sb2 Sf6")
    run_low(time_machine, 6.1)
    give_address(party.people[2])()
    assert mailed() == ["Ambush · Ann: Move within a day, or the game can be claimed from you."]


def test_confirming_mails_nothing_that_never_is(party, give_address, mailed):
    ann, bob = party.people.values()
    party.play("Sa1 Sb2")
    between(ann, bob, clock=TimeControl.fischer(600, 0)).play("Sa1")
    start = games.Position.start(games.game("ambush"))
    opening.open_table(bob, opening.Plan(start, host_seat=1, clock=SLOW, bots={2: "easy"}))
    opening.open_table(new_guest("Eve"), opening.Plan(start, clock=SLOW, challenged=[bob]))
    give_address(bob)()
    assert mailed(4000) == []


def test_a_changed_address_is_told_what_still_waits(party, give_address, mailed):
    give_address(party.people[2])()
    party.play("Sa1")
    assert mailed() == [MOVE]
    party.client(2).post(PAGE, {"remove": ""})
    give_address(party.people[2], "new@example.org")()
    assert mailed() == [MOVE]


def test_a_kept_address_is_told_of_a_move_made_before_the_answer(party, give_address, mailed):
    give_address(party.people[2])()
    account = Person.objects.create_user("ann", password=PASSWORD, name="Robert")
    browser = browser_of(party.people[2])
    question = go_through(browser, by_password(account))
    party.play("Sa1")
    assert mailed() == []
    answer(browser, question, take="")
    assert mailed() == [MOVE]


def test_only_ticking_ends_an_unsubscribing(party, give_address, mailed, smtp, work):
    give_address(party.people[2])()
    party.play("Sa1")
    work()
    Client().post(smtp.last_link())
    party.play("Sb2 Sf6")
    assert mailed(4000) == [MOVE]
    give_address(party.people[2], "new@example.org")()
    assert mailed() == []
    assert "No news goes to new@example.org" in party.client(2).get(PAGE).text
    party.client(2).post(PAGE, {"time_zone": "UTC", "wanted": ["mail:move"]})
    assert mailed() == [MOVE]


def test_a_friends_joining_does_not_use_up_the_hour(give_address, mailed):
    host = new_guest("Bob")
    give_address(host)()
    start = games.Position.start(games.game("ambush"))
    table = opening.open_table(host, opening.Plan(start, host_seat=2, clock=SLOW))
    seating.join(table.id, ann := new_guest("Ann"), table.invite)
    assert mailed() == ["Ambush · Ann: Ann has joined."]
    client_of(ann).post(table.get_absolute_url(), {"turn": 0, "move": "Sa1"})
    assert mailed() == [MOVE]


def test_an_events_start_is_urgent_only_for_whoever_moves_first(party, give_address, mailed):
    ann, bob = party.people.values()
    give_address(bob)()
    plan = opening.Plan(games.Position.start(games.game("ambush")), clock=SLOW)
    table = opening.assign_table(ann.pk, plan, [ann, bob], 86400)
    assert mailed() == [begun := "Ambush · Ann: Your game in the event has begun."]
    client_of(ann).post(table.get_absolute_url(), {"turn": 0, "move": "Sa1"})
    assert "It is your move." in mailed()[0]
    mailed(4000)
    chat.speak(party.id, ann, "hello")
    assert len(mailed()) == 1
    opening.assign_table(ann.pk, plan, [bob, ann], 86400)
    assert begun.replace(": ", "\r\n") in mailed(texts=True)[0]


def test_an_hour_holds_one_mail_for_each_urgency(party, give_address, mailed, time_machine):
    ann, bob = party.people.values()
    give_address(bob)()
    party.play("Sa1 Sb2 Sf6")
    mailed(17.5 * 3600)  # The warning of little time is half an hour away.
    for make_news, words in [
        (lambda table: chat.speak(table.id, ann, "hello"), "written in the chat"),
        (lambda table: offers.make(table.id, ann.pk, Offer.DRAW), "offers a draw"),
        (lambda table: table.play("Sf6"), "It is your move"),
    ]:
        for mails in (1, 0):
            make_news(between(ann, bob, clock=SLOW).play("Sa1 Sb2"))
            assert [words in text for text in mailed(texts=True)] == [True] * mails
    run_low(time_machine, 0.5 / 24)
    (warning,) = mailed(texts=True)
    assert warning.startswith("Ambush · Ann\r\nYou have little time left")


def test_ending_quiet_hours_early_sends_what_they_held(
    party, give_address, mailed, subscribe, service, time_machine
):
    time_machine.move_to(datetime.now(UTC).replace(hour=23))
    give_address(party.people[2])()
    bob = subscribe(party.client(2))
    choices = {"time_zone": "UTC", "wanted": ["push:move", "mail:move"]}
    bob.post(PAGE, choices | {"quiet_from": "22:00", "quiet_until": "07:00"})
    party.play("Sa1")
    assert (mailed(), service.received) == ([], [])
    bob.post(PAGE, choices)
    assert (mailed(), len(service.received)) == ([MOVE], 1)


def test_a_push_of_chat_does_not_wipe_out_one_of_a_move(party, subscribe, service, work):
    subscribe(party.client(2))
    party.play("Sa1")
    work()
    chat.speak(party.id, party.people[1], "hello")
    work()
    assert service.received[-1]["body"] == "It is your move. Ann has written in the chat."


def test_a_renewed_subscription_is_told_what_the_dead_one_missed(party, subscribe, service, work):
    ann, bob = party.people.values()
    browser, service.answers = subscribe(party.client(2)), [410]
    party.play("Sa1")
    work()
    later = between(ann, bob, clock=SLOW).play("Sa1")
    assert (
        browser.post("/account/push", service.subscription(), "application/json").status_code == 204
    )
    work()
    assert {push["tag"] for push in service.received} == {party.id, later.id}
