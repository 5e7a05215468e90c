"""What members, organisers and outsiders can do on a club's page, and what they are told."""

import re

import pytest
from django.test import Client

from icehouse.clubs import limits
from icehouse.clubs.models import Act, Club
from icehouse.clubs.services import clubs
from icehouse.guards.limits import CHAT_LENGTH
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.rivals import blocks
from tests.rivals.games import between, client_of
from tests.staff.admins import plain

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return new_guest("Ann")


@pytest.fixture
def bob():
    return new_guest("Bob")


@pytest.fixture
def club(ann, bob):
    """Ann organises it, and Bob is a member."""
    club = clubs.make_club(ann, "Pyramids")
    return clubs.join(club.id, bob, club.invite)


def press(club, person, action, **fields):
    return client_of(person).post(club.get_absolute_url(), {"action": action, **fields})


def page(club, person):
    return client_of(person).get(club.get_absolute_url())


def said(club, person):
    return re.findall(r'chat__text">(.*?)<', page(club, person).text)


def roles(club):
    return {str(each): each.is_organiser for each in club.members.filter(removed_under=None)}


@pytest.mark.parametrize("is_public", [False, True])
def test_only_an_organiser_changes_the_club(club, ann, bob, is_public):
    Club.objects.update(is_public=is_public)
    actions = [f"{verb}:{ann.public_id}" for verb in ("remove", "promote", "demote")]
    actions += ["invite:0", "public", "private"]
    for person, status in (bob, 403), (new_guest("Eve"), 403 if is_public else 404):
        assert {press(club, person, action).status_code for action in actions} == {status}
    assert (roles(club), Act.objects.count()) == ({"Ann": True, "Bob": False}, 0)
    assert not any(f'value="{action}"' in page(club, bob).text for action in actions)


def test_an_outsider_to_a_public_club_cannot_write_report_or_challenge(club, ann):
    Club.objects.update(is_public=True)
    press(club, ann, "chat", text="hello")
    line, eve = club.lines.get(), new_guest("Eve")
    answers = [press(club, eve, action, text="hi") for action in ("chat", f"report:{line.pk}")]
    answers.append(client_of(eve).get(f"/c/{club.id}/challenge/{ann.public_id}"))
    assert [answer.status_code for answer in answers] == [403] * 3
    assert ([line.text for line in club.lines.all()], club.cases.count()) == (["hello"], 0)


def test_an_action_that_makes_no_sense_is_refused(club, ann):
    for action in "", "dance", "invite", "invite:x", "report:²", "leave:1", "invite:" + "9" * 30:
        assert "not something you can do here" in press(club, ann, action).text
    for action in f"remove:{new_guest('Eve').public_id}", "promote:\0":
        assert "not in this club" in press(club, ann, action).text


def test_a_club_always_keeps_an_organiser(club, ann, bob):
    for action in f"demote:{ann.public_id}", "leave":
        assert "someone else an organiser first" in press(club, ann, action).text
    assert "To go, leave the club" in press(club, ann, f"remove:{ann.public_id}").text
    for action in [f"promote:{bob.public_id}"] * 2 + [f"demote:{ann.public_id}"]:
        assert press(club, ann, action).status_code == 302
    assert roles(club) == {"Ann": False, "Bob": True}
    assert [act.kind for act in Act.objects.order_by("pk")] == ["promote", "demote"]


def test_whoever_leaves_may_return_by_the_same_invite(club, bob):
    assert press(club, bob, "leave").url == "/"
    assert page(club, bob).status_code == 404
    assert client_of(bob).post(club.invite_path).url == club.get_absolute_url()
    assert roles(club) == {"Ann": True, "Bob": False}


def test_a_removed_organiser_loses_the_page_and_is_not_promoted_back(club, ann, bob):
    for verb in "promote", "remove", "remove", "promote":
        assert press(club, ann, f"{verb}:{bob.public_id}").status_code == 302
    assert (roles(club), page(club, bob).status_code) == ({"Ann": True}, 404)
    assert [act.kind for act in Act.objects.order_by("pk")] == ["promote", "remove"]


def test_an_invite_joins_only_by_a_press_and_dies_when_replaced(club, ann, bob):
    guest, old = Client(), club.invite_path
    assert "Join the club" in guest.get(old).text
    assert client_of(bob).get(old).url == club.get_absolute_url()
    assert (old in page(club, ann).text, old in page(club, bob).text) == (True, False)
    for _press in range(2):
        press(club, ann, "invite:0")
    club.refresh_from_db()
    assert (club.invite_number, guest.post(old, {"name": "Cleo"}).status_code) == (1, 403)
    assert club.invite_path in page(club, ann).text
    guest.post(club.invite_path, {"name": "Cleo"})
    assert roles(club) == {"Ann": True, "Bob": False, "Cleo": False}


def test_a_full_club_admits_nobody(club, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 2)
    answer = Client().post(club.invite_path, {"name": "Cleo"})
    assert (answer.status_code, len(roles(club))) == (409, 2)


def test_a_club_is_made_public_and_private_again(club, ann):
    for action, status in ("public", 200), ("public", 200), ("private", 404):
        press(club, ann, action)
        assert Client().get(club.get_absolute_url()).status_code == status
    assert Act.objects.count() == 2


def test_a_line_is_said_once_and_stays_text(club, ann, bob):
    for person, text in (ann, "<b>hi"), (ann, "<b>hi"), (ann, "again"), (bob, "again"):
        press(club, person, "chat", text=text, line_id="one form")
    assert said(club, bob) == ["&lt;b&gt;hi", "again", "again"]


def test_a_refused_line_is_explained_and_kept_in_its_box(club, ann, bob):
    long = "x" * (CHAT_LENGTH + 1)
    answer = press(club, ann, "chat", text=long)
    assert ("too long" in answer.text, f'value="{long}"' in answer.text) == (True, True)
    assert "Type something" in press(club, ann, "chat", text="\u200b").text
    Person.objects.filter(pk=bob.pk).update(is_blocked=True)
    assert press(club, bob, "chat", text="hi").status_code == 403
    assert not club.lines.exists()


def test_nobody_reads_the_lines_of_someone_whom_they_blocked(club, ann, bob):
    press(club, bob, "chat", text="hello")
    blocks.block(ann, bob)
    assert (said(club, ann), said(club, bob)) == ([], ["hello"])


def test_a_member_reports_a_line_of_this_club_and_of_no_other(club, ann, bob):
    other = clubs.make_club(bob, "Other")
    for each in club, other:
        press(each, bob, "chat", text="rude")
    own, far = club.lines.get(), other.lines.get()
    assert f'value="report:{own.pk}"' in page(club, ann).text
    statuses = [press(club, ann, f"report:{line.pk}").status_code for line in (own, far)]
    assert statuses == [302, 404]
    assert (club.cases.get().line, other.cases.count()) == (club.lines.get().pk, 0)


def test_the_members_ratings_are_listed_best_first(club, ann, bob):
    between(ann, bob, rated=True).play("Sa1 Sf6 Sa2 Sf5 1:leave")
    assert re.search(r"Ambush Bob \d+\? Ann \d+\?", plain(page(club, ann).text))
