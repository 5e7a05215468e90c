"""Warnings, silences, bars and blocks: what each stops, what it says, and lifting it."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.utils import timezone

from icehouse.accounts.services import merge
from icehouse.cases import sanctions
from icehouse.cases import services as cases
from icehouse.cases.models import Complaint
from icehouse.clubs.services import chat as club_chat
from icehouse.clubs.services import clubs
from icehouse.lib.refusals import Conflict, Forbidden, Refusal
from icehouse.notices.panels import Header
from icehouse.people import tokens
from icehouse.people.guests import new_guest
from icehouse.people.models import Penalty, Person
from icehouse.tables.models import Offer, Status
from icehouse.tables.services import chat, offers, opening, seating
from tests.belongings.furnishing import plan
from tests.clubs.nights import Night
from tests.rivals.games import between, client_of
from tests.staff.admins import LIST, PEOPLE, plain, say, staff

pytestmark = pytest.mark.django_db

MESSAGES = "/account/messages"
CHAT = {"chat at a table", "chat in a club"}
RATED = {"host rated", "join rated", "rematch rated"}
ALL = {*CHAT, *RATED, "host", "join"}


def prepare(person):
    """Returns what tells which things the person is refused."""
    friend = new_guest("Friend")
    club, running = clubs.make_club(person, "Pyramids"), between(person, friend)
    ended = [between(person, friend, rated=True).play("1:leave") for _ in range(3)]

    def refused():
        now, last = Person.objects.get(pk=person.pk), ended.pop()
        offers.make(last.id, friend.pk, Offer.REMATCH)
        tries = {
            "chat at a table": lambda: chat.speak(running.id, now, "hello"),
            "chat in a club": lambda: club_chat.speak(club.id, now, "hello"),
            "host": lambda: between(now, friend),
            "join": lambda: between(friend, now),
            "host rated": lambda: between(now, friend, rated=True),
            "join rated": lambda: between(friend, now, rated=True),
            "rematch rated": lambda: offers.make(last.id, now.pk, Offer.REMATCH),
        }
        return {name for name, attempt in tries.items() if is_refused(attempt)}

    return refused, running


def is_refused(attempt):
    try:
        attempt()
    except Refusal:
        return True
    return False


ACTS = {
    "warn": (ALL, "An admin has warned you.", "Warned Bob", "withdrew a warning"),
    "silence": (
        CHAT,
        "silenced you in chat for 3 days",
        "Silenced Bob for 3 days",
        "lifted your silence",
    ),
    "bar": (RATED, "from rated games for 3 days", "Barred Bob from", "lifted your bar"),
    "block": (ALL, "An admin has blocked you", "Blocked Bob", "lifted your block"),
}


@pytest.mark.parametrize("act", ACTS)
def test_each_stops_what_it_says_tells_why_and_is_lifted(boss, bob, act):
    stopped, told, logged, lifted = ACTS[act]
    (refused, running), page, own = prepare(bob), f"{PEOPLE}{bob.pk}/change/", client_of(bob)
    url = f"{PEOPLE}{bob.pk}/moderate/{act}/"
    assert url in boss.get(page).text
    assert "is shown this reason" in boss.get(url).text
    answers = [boss.post(url, {"reason": "<Rude>", "days": 3}, follow=True) for _ in range(2)]
    assert "already done" in answers[1].text
    assert refused() == stopped
    running.play("Sa1")
    assert "Reason: &lt;Rude&gt;" in own.get("/games").text
    message = plain(own.get(MESSAGES).text)
    assert (message.count(told), "Reason: <Rude>" in message, "boss" in message) == (1, True, False)

    lift = re.search(r'href="([^"]*/lift/[^"]*)"', boss.get(page).text)[1]
    answers = [boss.post(lift, {"reason": "Sorry"}, follow=True) for _ in range(2)]
    assert "already done" in answers[1].text
    assert refused() == set()
    assert re.search(f"{lifted}.* Reason: Sorry", plain(own.get(MESSAGES).text))
    assert "Rude" not in own.get("/games").text
    assert re.search(f"Sorry boss {logged}.* <Rude>", plain(boss.get("/admin/acts/").text))


@pytest.mark.parametrize("days", ["", 0, 366, "x"])
def test_the_days_are_within_limits(boss, bob, days):
    answer = boss.post(f"{PEOPLE}{bob.pk}/moderate/silence/", {"reason": "Rude", "days": days})
    assert (list(answer.context["form"].errors), bob.sanctions.count()) == (["days"], 0)


def test_a_silence_and_a_bar_end_by_themselves_and_a_new_one_replaces_the_old(
    admin, bob, time_machine
):
    refused, _running = prepare(bob)
    for penalty, days in (Penalty.SILENCE, 30), (Penalty.SILENCE, 1), (Penalty.BAR, 2):
        sanctions.impose(admin, "Rude", bob, penalty, days)
    for stopped in CHAT | RATED, RATED, set():
        assert refused() == stopped
        time_machine.move_to(timezone.now() + timedelta(days=1, seconds=1))


def test_only_its_own_person_acknowledges_a_warning_and_reading_is_not_enough(
    admin, boss, ann, bob
):
    refused, _running = prepare(bob)
    sanctions.impose(admin, "Be kind", bob, Penalty.WARNING)
    warning = {"warning": bob.sanctions.get().pk}
    client_of(bob).get(MESSAGES)
    client_of(ann).post(MESSAGES, warning)
    assert refused() == ALL
    assert "not yet acknowledged" in boss.get(f"{PEOPLE}{bob.pk}/change/").text
    after = client_of(bob).post(MESSAGES, warning, follow=True).text
    assert (refused(), "I understand" in after, "Be kind" in after) == (set(), False, True)


def test_a_warning_calls_before_a_challenge_and_leads_back_to_the_invite(admin, ann, bob):
    invite = opening.open_table(ann, plan()).invite_path
    opening.open_table(ann, plan(challenged=[bob]))
    sanctions.impose(admin, "Be kind", bob, Penalty.WARNING)
    own, warning = client_of(bob), bob.sanctions.get().pk
    assert MESSAGES in Header("", bob.pk).draw().content["call"]
    assert f'value="{invite}"' in own.get(MESSAGES, headers={"Referer": f"http://x{invite}"}).text
    for back in invite, "/find/ambush", "//elsewhere.example/", "http://[":
        sent = own.post(MESSAGES, {"warning": warning, "back": back})
        assert sent.url == (invite if back == invite else MESSAGES)
    assert "challenges you" in Header("", bob.pk).draw().content["call"]


def test_a_program_reads_and_acknowledges_its_warning(admin, bob, client):
    sanctions.impose(admin, "Too slow", bob, Penalty.WARNING)
    headers = {"Authorization": f"Bearer {tokens.issue(bob)}"}
    sanctions.impose(admin, "Threw games", bob, Penalty.BAR, 3)
    warning, bar = client.get("/api/v1/me", headers=headers).json()["sanctions"]
    assert (warning["reason"], bar["kind"], bar["reason"]) == ("Too slow", "bar", "Threw games")
    done = client.post(f"/api/v1/me/warnings/{warning['id']}/acknowledge", headers=headers)
    assert done.json()["sanctions"] == [bar]
    opening.open_table(bob, plan())


def test_a_guest_who_brings_their_games_along_brings_their_silence(admin, ann, bob):
    refused, _running = prepare(ann)
    sanctions.impose(admin, "Rude", bob, Penalty.SILENCE, 3)
    merge(bob, ann)
    assert refused() == CHAT
    with pytest.raises(Conflict):
        sanctions.impose(admin, "Rude", bob, Penalty.WARNING)


def test_a_bar_calls_off_rated_invites_and_an_opponent_is_not_told_of_it(admin, ann, bob):
    rated, casual = between(bob, ann, rated=True).play("1:leave"), opening.open_table(bob, plan())
    invite = opening.open_table(bob, plan(rated=True))
    offers.make(rated.id, bob.pk, Offer.REMATCH)
    sanctions.impose(admin, "Threw games", bob, Penalty.BAR, 3)
    for each in invite, casual:
        each.refresh_from_db()
    assert (invite.status, casual.status) == (Status.ABORTED, Status.OPEN)
    assert "Aborted by an admin" in client_of(bob).get(invite.get_absolute_url()).text
    with pytest.raises(Conflict, match="One of the players cannot play again"):
        offers.make(rated.id, ann.pk, Offer.REMATCH)


def test_no_rated_table_that_opens_again_starts_with_someone_barred(admin, ann, bob):
    party = between(bob, ann, rated=True)
    sanctions.impose(admin, "Threw games", bob, Penalty.BAR, 3)
    seating.stand_up(party.id, ann.pk)
    with pytest.raises(Conflict):
        seating.join(party.id, new_guest("Cleo"), party.table.invite)


def test_a_block_that_lands_during_a_sign_in_stops_the_merge(admin, ann, bob):
    sanctions.impose(admin, "Spam", Person.objects.get(pk=bob.pk), Penalty.BLOCK)
    with pytest.raises(Forbidden):
        merge(bob, ann)


def test_only_a_superuser_deals_with_what_concerns_themselves(admin, ann):
    mod = staff("mod", name="Mo")
    mod.user_permissions.add(Permission.objects.get(codename="change_table"))
    for person, status in (mod, 403), (admin, 200):
        party = between(person, ann, rated=True).play("1:leave")
        cases.report(ann, cases.Subject(person.pk), Complaint.CHEATING)
        urls = [person.cases.get().get_absolute_url(), f"/admin/annul/?tables={party.id}"]
        urls += [f"{PEOPLE}{person.pk}/{act}/" for act in ("lift/1", "moderate/rename")]
        assert [client_of(person).get(url).status_code for url in urls] == [status] * 4


def test_a_barred_entrant_plays_unrated_and_a_warned_one_enters_no_event(admin):
    night = Night(4, rated=True)
    sanctions.impose(admin, "Threw games", barred := night.people[1], Penalty.BAR, 3)
    rated = {bool(table.seat_of(barred.pk)): table.rated for table in night.start().running}
    assert rated == {True: False, False: True}
    sanctions.impose(admin, "Be kind", warned := new_guest("Gil"), Penalty.WARNING)
    with pytest.raises(Forbidden, match="your warning"):
        clubs.join(night.club.id, warned, night.club.invite)


def test_one_page_lists_the_acts_of_every_log_the_latest_first(boss, ann, bob, monkeypatch):
    monkeypatch.setattr("icehouse.staff.history.ACTS_A_PAGE", 3)
    party, club = between(ann, bob), clubs.make_club(ann, "Pyramids")
    for url in (
        f"{LIST}{party.id}/moderate/hide/{say(party, bob, 'rude')}/",
        f"/admin/clubs/club/{club.id}/close/",
        f"{PEOPLE}{bob.pk}/moderate/warn/",
    ):
        boss.post(url, {"reason": "Rules"})
    boss.post(f"{PEOPLE}{staff('rita').pk}/change/", {"is_staff": "on", "is_superuser": "on"})
    pages = [boss.get("/admin/acts/", {"acts": page}).context["acts"] for page in (1, 2)]
    assert [[act.text for act in page] for page in pages] == [
        ["Changed Superuser status.", "Warned Bob", "boss closed the club."],
        ["Hid the chat line in entry 5"],
    ]
