"""Whoever is put out of something is told what happened, by whom, and the way on."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from icehouse.accounts.services import delete_identity
from icehouse.cases import sanctions
from icehouse.clubs.services import clubs, events
from icehouse.clubs.services import moderation as club_moderation
from icehouse.people.guests import new_guest
from icehouse.people.models import Penalty
from icehouse.tables.services import endings, seating, timers
from icehouse.tables.services._gate import change_table
from icehouse.tables.services._handover import hand_over
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.support.tables import Party
from tests.support.tabs import draw, panels_of

pytestmark = pytest.mark.django_db


def news(person_id):
    return draw("partings:", person_id)["partings"]


def test_a_removed_player_is_told_until_a_new_invite_seats_them():
    party, told = Party(), "Ann removed you from a table of Ambush."
    bob, table = party.client(2), f"/t/{party.id}"
    seating.remove(party.id, party[1], 2)
    assert all(told in bob.get(each).text for each in (table, party.table.invite_path))
    assert (told in news(party[2]), told in party.client().get(table).text) == (True, False)
    seating.replace_invite(party.id, party[1])
    assert bob.post(party.table.invite_path).url == table
    seating.stand_up(party.id, party[2])
    assert (told in bob.get(table).text, news(party[2])) == (False, "")


def expire(party, time_machine):
    time_machine.move_to(timezone.now() + timedelta(days=60))
    timers.wake(party.id)


ENDS = {
    "Ann cancelled the table.": lambda party, _time: endings.cancel(party.id, party[1]),
    "Ann replaced this invite.": lambda party, _time: seating.replace_invite(party.id, party[1]),
    "The invite expired": expire,
    "Its host no longer plays here.": lambda party, _time: delete_identity(party.people[1]),
    "Aborted by an admin": lambda party, _time: sanctions.impose(
        new_guest("Admin"), "Spam", party.people[1], Penalty.BLOCK
    ),
}


@pytest.mark.parametrize("why", ENDS)
def test_an_invite_says_why_it_no_longer_works(client, time_machine, why):
    party = Party(present=1)
    link, open_page = party.table.invite_path, f"invite:table,{party.id},{party.table.invite}"
    assert draw(open_page, None) == {"dead": ""}
    ENDS[why](party, time_machine)
    for page in (draw(open_page, None)["dead"], client.get(link).text, client.post(link).text):
        assert (why in page, "/new/ambush" in page) == (True, True)
    guessed = client.get(link[:-1]).text
    assert ("cut short" in guessed, why in guessed) == (True, False)


def test_a_closed_challenge_names_who_declined():
    bob = new_guest("Bob")
    party = Party(present=1, challenged=[bob])
    seating.stand_up(party.id, bob.pk)
    assert "Bob declined the challenge." in party.client(1).get(f"/t/{party.id}").text
    assert "You declined the challenge." in client_of(bob).get(f"/t/{party.id}").text


def test_a_seat_that_was_handed_over_is_news_until_the_game_ends():
    party = Party().play("Sa1 Sb2")
    with change_table(party.id) as change:
        hand_over(change, change.table.seating[2], new_guest("Bob"))
    assert "approved by Ann." in news(party[2])
    endings.resign(party.id, party[1])
    assert news(party[2]) == ""


@pytest.mark.parametrize("is_public", [False, True])
def test_a_removed_member_is_told_wherever_they_come_back(time_machine, is_public):
    night, told = Night(3), "Ann removed you from the club Pyramids."
    ann, bob, cleo = night.people
    club = night.club
    clubs.set_public(club.id, ann, is_public)
    action = {"action": f"remove:{bob.public_id}"}
    assert "Ann removed Bob." in client_of(ann).post(f"/c/{club.id}", action, follow=True).text
    places = [f"/c/{club.id}", f"/e/{night.id}", club.invite_path, night.event.invite_path]
    assert all(told in client_of(bob).get(each).text for each in places)
    assert not any(told in Client().get(each).text for each in places)
    club_moderation.remove(club.id, new_guest("Boss"), "Spam", cleo.memberships.get().pk)
    assert (told in news(bob.pk), "An admin removed you" in news(cleo.pk)) == (True, True)
    time_machine.move_to(timezone.now() + timedelta(days=8))
    assert news(bob.pk) == ""


def test_a_withdrawal_a_closed_club_and_a_block_are_told():
    night, admin = Night(2), new_guest("Boss")
    ann, bob = night.people
    events.withdraw(night.id, ann, bob.entries.get().pk)
    assert "Ann withdrew you from the event Friday." in news(bob.pk)
    club_moderation.close(night.club.id, admin, "Spam")
    assert "An admin closed the club Pyramids." in client_of(bob).get(f"/e/{night.id}").text
    assert "Pyramids." not in Client().get(f"/e/{night.id}").text.partition("<footer")[0]
    sanctions.impose(admin, "Spam", bob, Penalty.BLOCK)
    assert "An admin has blocked you" in news(bob.pk)


def test_replacing_a_clubs_invite_shows_on_both_sides(client):
    night = Night(1)
    links = [night.club.invite_path, night.event.invite_path]
    open_pages = [panels_of(client.get(link).text)[-1] for link in links]
    page = client_of(night.organiser).post(
        f"/c/{night.club.id}", {"action": "invite:0"}, follow=True
    )
    assert "The invite is replaced." in page.text
    pages = [client.get(link).text for link in links] + [draw(p, None)["dead"] for p in open_pages]
    assert all("Ann replaced this invite." in each for each in pages)
