"""The admin lists and moderates a line in one way, whether a table or a club stores it."""

import re

import pytest

from icehouse.clubs.services import chat as club_chat
from icehouse.clubs.services import clubs
from icehouse.people.guests import new_guest
from icehouse.staff import chat
from tests.staff.admins import PEOPLE, plain, say
from tests.support.tables import Party

pytestmark = pytest.mark.django_db


def quotes(html):
    return re.findall(r'class="quote">(.*?)<', html)


def test_a_persons_lines_from_tables_and_clubs_come_in_one_order(boss, monkeypatch):
    monkeypatch.setattr(chat, "LINES_A_PAGE", 3)
    party = Party()
    ann, bob = party.people[1], party.people[2]
    club = clubs.make_club(bob, "Pyramids")
    for number in range(2):
        say(party, bob, f"table {number}")
        say(party, ann, "not his")
        club_chat.speak(club.id, bob, f"club {number}")
    first, second = (boss.get(f"{PEOPLE}{bob.pk}/change/?chat={page}").text for page in (1, 2))
    assert (quotes(first), quotes(second)) == (["club 1", "table 1", "club 0"], ["table 0"])
    assert "?chat=2#chat" in first
    assert "?chat=1#chat" in second


def test_each_is_hidden_from_that_page_once(boss):
    party = Party()
    bob = party.people[2]
    say(party, bob, "rude here")
    club_chat.speak(clubs.make_club(bob, "Pyramids").id, bob, "rude there")
    address = f"{PEOPLE}{bob.pk}/change/"
    links = re.findall(r'href="([^"]*/hide/[^"]*)"', boss.get(address).text)
    assert [quotes(boss.get(link).text) for link in links] == [["rude there"], ["rude here"]]
    for link in links:
        assert boss.post(link, {"reason": "\u200b"}).context["form"].errors
        assert "written to the log" in boss.post(link, {"reason": "Rude"}, follow=True).text
        assert "already done" in boss.post(link, {"reason": "Rude"}, follow=True).text
    after = boss.get(address).text
    assert (plain(after).count("Hidden by an admin"), "/hide/" in after) == (2, False)


def test_a_line_is_hidden_only_through_its_own_club(boss):
    ann = new_guest("Ann")
    own, other = clubs.make_club(ann, "Own"), clubs.make_club(ann, "Other")
    club_chat.speak(own.id, ann, "hello")
    for club, number in (other, own.lines.get().pk), (own, 10**30), (own, "x"):
        answer = boss.post(f"/admin/clubs/club/{club.id}/hide/{number}/", {"reason": "Rude"})
        assert answer.status_code == 404
    assert not own.lines.get().is_hidden
