"""What an admin does to a club, from its page in the admin."""

import pytest

from icehouse.clubs.services import chat
from tests.clubs.nights import Night
from tests.rivals.games import client_of
from tests.staff.admins import plain, signed_in, staff

pytestmark = pytest.mark.django_db


@pytest.fixture
def boss():
    return signed_in(staff("boss", is_superuser=True))


def act(boss, night, action, **fields):
    """Each act is offered, needs a reason, and is done once. Returns the club's page in words."""
    home = f"/admin/clubs/club/{night.club.id}"
    url = f"{home}/{action}/"
    assert url in boss.get(f"{home}/change/").text
    assert boss.post(url, {"reason": "\u200b", **fields}).context["form"].errors
    first, again = (boss.post(url, {"reason": "Rules", **fields}, follow=True) for _ in range(2))
    assert ("written to the log" in first.text, "already done" in again.text) == (True, True)
    return plain(again.text)


def test_a_club_and_an_event_are_renamed_and_the_log_keeps_the_old_names(boss):
    night = Night(1)
    assert "Pyramids → Cones" in act(boss, night, "rename", name="Cones")
    assert "Friday → Monday" in act(boss, night, f"rename/{night.id}", name="Monday")
    assert (night.event.club.name, night.event.name) == ("Cones", "Monday")


def test_a_reported_line_is_hidden_and_shown_again(boss):
    night = Night(2)
    chat.speak(night.club.id, night.people[1], "harmless")
    chat.report(night.club.id, night.organiser, line := night.club.lines.get().pk)
    assert "Bob Reported Hide" in plain(boss.get(f"/admin/clubs/club/{night.club.id}/change/").text)
    act(boss, night, f"hide/{line}")
    assert "boss showed a line by Bob again" in act(boss, night, f"show/{line}")
    assert "harmless" in client_of(night.organiser).get(f"/c/{night.club.id}").text


def test_a_club_whose_organiser_is_removed_passes_to_whoever_joined_first(boss):
    night = Night(3)
    act(boss, night, f"remove/{night.organiser.memberships.get().pk}")
    assert [str(each) for each in night.club.members.filter(is_organiser=True)] == ["Bob"]
    assert set(night.points) == {"Bob", "Cleo"}


@pytest.mark.django_db(transaction=True)
def test_closing_a_club_ends_its_event_with_the_round_and_reopening_shows_why(boss, work):
    night = Night(2, cycles=2).start().play_round()
    act(boss, night, "close")
    work()
    act(boss, night, "reopen")
    assert "after round 1 of 2, because the club was closed" in night.page(night.organiser)


def test_nothing_of_another_club_is_moderated_through_this_one(boss):
    night, other = Night(1), Night(1)
    member = other.club.members.get().pk
    for action in f"rename/{other.id}", f"remove/{member}", "remove/x", "burn", "burn/1":
        url = f"/admin/clubs/club/{night.club.id}/{action}/"
        assert boss.post(url, {"reason": "Rules", "name": "X"}).status_code == 404
