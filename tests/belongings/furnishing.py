"""Gives a person one of everything."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.test import Client
from django.utils import timezone
from django_otp.plugins.otp_totp.models import TOTPDevice

import games
from icehouse.accounts.services import merge
from icehouse.admissions import links
from icehouse.cases import services as cases
from icehouse.cases.models import AdminAct, Complaint, DigestReader
from icehouse.clubs.services import chat as club_chat
from icehouse.clubs.services import clubs, events, moderation, planning
from icehouse.notices import memos
from icehouse.notices.models import Address, Subscription, Tidings, Way
from icehouse.notices.preferences import mute
from icehouse.people import devices, tokens
from icehouse.people.guests import new_guest
from icehouse.people.models import Penalty
from icehouse.plans import services as plans
from icehouse.puzzles.models import Attempt, Mistake, SolvedDay
from icehouse.rivals import blocks
from icehouse.study.models import Import, SavedGame, SolvedStep
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Offer
from icehouse.tables.services import endings, holidays, offers, opening
from tests.clubs.nights import Night, programme_of
from tests.rivals.games import between
from tests.support.studies import comment, invite, study_of
from tests.support.tables import Party


def plan(**details):
    return opening.Plan(games.Position.start(games.game("ambush")), host_seat=1, **details)


def challenge(host, other):
    return opening.open_table(host, plan(challenged=[other]))


def give_address(person, email, is_verified=True):
    now = timezone.now()
    return Address.objects.create(
        person=person, email=email, email_key=email, is_verified=is_verified, next_mail_at=now
    )


def enter(night, person):
    events.join_and_enter(night.id, person, night.event.invite)


def hand_over(party, seat, to, approver):
    offers.ask_for_seat(party.id, to, party.table.invite, seat)
    offers.accept(party.id, approver.pk, Offer.HANDOVER, party.table.turn)


def furnish(person):
    _tables(person)
    _clubs(person)
    _practice(person)
    _ways_in(person)
    _cases(person)
    _studies(person)
    blocks.block(person, new_guest("Pest"))
    blocks.block(new_guest("Shy"), person)
    return person


def _tables(person):
    friend = new_guest("Friend")
    between(person, friend, rated=True).play("2:leave")
    handed = between(friend, person).play("Sa1 Sb2")
    hand_over(handed, 2, new_guest("Stand-in"), friend)
    endings.resign(handed.id, friend.pk)
    endings.resign(opening.open_table(person, plan(bots={2: "easy"})).id, person.pk)
    challenge(friend, person)
    slow = between(friend, person, clock=TimeControl.days(3))
    plans.add(slow.id, person.pk, 0, ["Sa1", "Sb2"])
    holidays.begin(person, 2)
    running = Party().play("Sa1 Sb2")
    offers.ask_for_seat(running.id, person, running.table.invite, 2)


def _clubs(person):
    playing, other = Night(2), Night(2)
    for night in (playing, other):
        enter(night, person)
    events.withdraw(other.id, other.organiser, other.event.entrants.get(person=person).pk)
    club = playing.start().club
    clubs.set_organiser(club.id, playing.organiser, person.public_id, True)
    clubs.set_public(club.id, person, True)
    clubs.describe(club.id, person, None, "On Mondays")
    moderation.describe(club.id, new_guest("Admin"), "Untrue")
    clubs.describe(club.id, person, None, "On Fridays")
    coming = planning.EventPlan("Next", programme_of(plan()), "swiss", 3, description="Bring cake")
    planning.make_event(club.id, person, coming)
    club_chat.speak(club.id, person, "Hello")


def _practice(person):
    tried = {"grade": 1, "is_clean": True, "is_solved": True, "last_tried_at": timezone.now()}
    Attempt.objects.create(person=person, game="ambush", puzzle="one", **tried)
    SolvedDay.objects.create(person=person, day=timezone.now().date())
    table = person.seats.first().table
    Mistake.objects.create(person=person, table=table, ply=person.pk, solution=["Sa1"], depth=2)
    SolvedStep.objects.create(person=person, game="ambush", step=1)
    Import.objects.create(person=person, game=SavedGame.objects.create(id=f"{person.pk:020}"))


def _cases(person):
    other = new_guest("Other")
    cases.report(other, cases.Subject(person.pk), Complaint.NAME)
    cases.report(person, cases.Subject(other.pk), Complaint.NAME)
    AdminAct.objects.create(admin=other, kind="warning", subject=person)
    AdminAct.objects.create(admin=person, kind="warning", subject=other)
    person.sanctions.create(penalty=Penalty.WARNING, acknowledged_at=timezone.now())
    memos.tell(person.pk, Tidings.LIFTED, penalty=Penalty.BAR)
    DigestReader.objects.create(person=person, next_at=timezone.now())


def _studies(person):
    table_id, other = Party().play("Sa1").id, new_guest("Other")
    study_of(table_id, person, "Corners")
    shared = study_of(table_id, other)
    comment(shared, invite(shared, person), "A slip")
    (reader := Client()).force_login(other)
    reader.post(f"/study/{shared.id}/report", {"complaint": "abuse"})


def _ways_in(person):
    links.admit(links.make(None, 1, 1), person)
    earlier = new_guest("Earlier")
    give_address(earlier, f"earlier-{person.pk}@example.org")
    tokens.issue(earlier)
    merge(earlier, person)
    (phone := Client()).force_login(person)
    devices.admit(person, phone.session.session_key)
    tokens.issue(person)
    give_address(person, f"{person.pk}@example.org")
    mute(person.pk, Way.PUSH)
    Subscription.objects.create(person=person, endpoint=f"http://127.0.0.1/{person.pk}", keys={})
    person.groups.add(Group.objects.create(name=f"Group {person.pk}"))
    person.user_permissions.add(Permission.objects.first())
    TOTPDevice.objects.create(user=person)
    LogEntry.objects.create(user=person, action_flag=CHANGE, object_repr="A table")
