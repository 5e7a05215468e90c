"""Making an event, and what its organisers can do. Each of their acts is logged."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, get_args

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.announcements import pausing
from icehouse.announcements.selectors import current_pause
from icehouse.clubs import limits
from icehouse.clubs.models import (
    Act,
    EarlyEnd,
    Entrant,
    Event,
    Format,
    Member,
    Pairing,
    Part,
    Stage,
)
from icehouse.clubs.pairing import round_robin_length
from icehouse.clubs.scoring import Verdict
from icehouse.clubs.selectors import Role, find_club, require
from icehouse.clubs.services import clubs, entries, rounds
from icehouse.clubs.services.locks import lock_event, lock_welcome
from icehouse.lib.refusals import Conflict, Forbidden, Invalid, Missing
from icehouse.lib.topics import announce, person_topic
from icehouse.people.models import Person
from icehouse.tables.levels import require_level
from icehouse.tables.policy import usual_first_move
from icehouse.tables.services import endings
from icehouse.tables.services.opening import Plan


@dataclass(frozen=True)
class Programme:
    """The event that an organiser wants. Of its `plan`, the seating is not used."""

    name: str
    plan: Plan
    format: Format
    rounds: int | None = None
    cycles: int = 1
    first_move_seconds: int | None = None


@transaction.atomic
def make_event(club_id: str, person: Person, programme: Programme) -> Event:
    lock_welcome(person)
    club, plan = find_club(club_id, lock=True), programme.plan
    require(Role.ORGANISER, club, person.pk)
    _check(programme)
    if club.events.exclude(status=Stage.OVER).count() >= limits.EVENTS:
        message = _("A club has %(most)d unfinished events at most.")
        raise Conflict(message % {"most": limits.EVENTS})
    announce(club.topic)
    return Event.objects.create(
        club=club,
        creator=person,
        name=clubs.chosen_name(person, programme.name),
        game=plan.start.game.key,
        options=dict(plan.start.options),
        stored_control=plan.clock,
        rated=plan.rated,
        listed=plan.listed,
        first_move_seconds=programme.first_move_seconds or usual_first_move(plan.clock),
        format=programme.format,
        cycles=programme.cycles,
        rounds=programme.rounds or 0 if programme.format == Format.SWISS else 0,
    )


@transaction.atomic
def join_and_enter(event_id: str, person: Person, invite: str) -> Event:
    """Follow an event's invite. Someone who is too late to play joins the club, and can watch."""
    lock_welcome(person)
    event = lock_event(event_id)
    check_link(event, person.pk, invite)
    clubs.admit(event.club, person, readmits=False)
    if event.takes_entries:
        entries.put_in(event, person)
    return event


def check_link(event: Event, person_id: int | None, invite: str) -> None:
    """Refuse a wrong invite, or a finished event's, which may have been on a projector."""
    if not event.invitation.matches(invite):
        raise clubs.dead_invite()
    if event.status == Stage.OVER:
        raise Forbidden(
            _("This event is over, so its link admits nobody. Ask an organiser for an invite.")
        )
    entries.require_not_excluded(event, person_id)


def start(event_id: str, organiser: Person) -> None:
    with _organising(event_id, organiser) as event:
        if event.status != Stage.OPEN:
            return
        if (entrants := event.entrants.count()) < 2:
            raise Conflict(_("An event needs two entrants or more."))
        if not event.is_swiss:
            event.rounds = event.cycles * round_robin_length(entrants)
        event.status = Stage.PLAYING
        _log(event, organiser, "start")
    rounds.advance_now(event_id)


def pause(event_id: str, organiser: Person, is_paused: bool) -> None:
    """Hold back the next round, or let it start. Games in progress go on."""
    with _organising(event_id, organiser) as event:
        if event.status == Stage.PLAYING and event.is_paused != is_paused:
            if not (is_paused or event.is_slow) and (of_the_site := current_pause()):
                raise pausing.refusal(of_the_site)
            event.is_paused, event.countdown_end = is_paused, None
            _log(event, organiser, "pause" if is_paused else "resume")


def finish(event_id: str, organiser: Person) -> None:
    """Make this round the last. An event that has not started is called off."""
    with _organising(event_id, organiser) as event:
        if event.status == Stage.OVER:
            return
        if event.status == Stage.OPEN or event.round < event.rounds:
            event.rounds, event.is_paused = event.round, False
            event.early_end = EarlyEnd.ORGANISER
            event.status = Stage.OVER if event.status == Stage.OPEN else event.status
            _log(event, organiser, "finish")


def add_bot(event_id: str, organiser: Person, level: str, entrants_seen: int) -> None:
    """Enter a bot, unless one has come since the organiser saw `entrants_seen` entrants."""
    with _organising(event_id, organiser) as event:
        require_level(event.start.game, level)
        since = event.entrants.order_by("pk")[entrants_seen:]
        if not any(entrant.bot for entrant in since):
            entries.add(event, Entrant(bot=level))


def withdraw(event_id: str, organiser: Person, entrant_id: int) -> None:
    """Put an entrant out until they are let back, even if they had withdrawn themselves."""
    with _organising(event_id, organiser) as event:
        entrant = event.entrants.filter(pk=entrant_id, replaced_by=None).first()
        if not entrant or event.status == Stage.OVER:
            return
        if entrant.person and (entrant.person.heir or entrant.person).is_active:
            _exclusion, is_news = event.exclusions.get_or_create(person=entrant.person)
        else:
            is_news = entrant.part != Part.WITHDRAWN
        if is_news:
            _log(event, organiser, "withdraw", subject=entrant.person, detail=entrant.bot)
        entries.take_out(event, entrant)
    entries.award_games([entrant])


def readmit(event_id: str, organiser: Person, exclusion_id: int) -> None:
    """Let someone back. If they are no longer in the club, they may enter once they are."""
    with _organising(event_id, organiser) as event:
        exclusion = event.exclusions.filter(pk=exclusion_id).first()
        if not exclusion or event.status == Stage.OVER:
            return
        person = exclusion.person
        exclusion.delete()
        if Member.objects.current().filter(club=event.club, person=person).exists():
            entries.put_in(event, person)
        _log(event, organiser, "readmit", subject=person)
        announce(person_topic(person.pk))


def stop_game(event_id: str, organiser: Person, pairing_id: int) -> None:
    """End a game in progress. It scores nothing until its result is corrected."""
    with _organising(event_id, organiser) as event:
        pairing = _pairing(event, pairing_id)
        if pairing.table_id and endings.stop(pairing.table_id):
            _log(event, organiser, "stop", pairing=pairing)


def correct(event_id: str, organiser: Person, pairing_id: int, verdict: str) -> None:
    """Change or confirm a result in the standings. The game's log and the ratings stay."""
    if verdict not in get_args(Verdict):
        raise Invalid(_("Choose a result."))
    with _organising(event_id, organiser) as event:
        pairing = _pairing(event, pairing_id)
        if not pairing.verdict:
            raise Conflict(_("That game is still being played. End it first."))
        if verdict != pairing.scored.verdict:
            pairing.correction = "" if verdict == pairing.verdict else verdict
            _log(event, organiser, "correct", pairing=pairing, detail=verdict)
        elif pairing.is_in_question:
            _log(event, organiser, "keep", pairing=pairing)
        pairing.is_in_question = False
        pairing.save(update_fields=["correction", "is_in_question"])


def _check(programme: Programme) -> None:
    if programme.plan.start.seats != 2:
        raise Invalid(_("An event’s tables seat two."))
    if programme.format == Format.SWISS and not 1 <= (programme.rounds or 0) <= limits.SWISS_ROUNDS:
        raise Invalid(
            _("A Swiss has between 1 and %(most)d rounds.") % {"most": limits.SWISS_ROUNDS}
        )
    seconds = programme.first_move_seconds
    if seconds is not None and not 1 <= seconds <= limits.LONGEST_FIRST_MOVE_SECONDS:
        raise Invalid(_("A first move may be given between a second and 30 days."))


@contextmanager
def _organising(event_id: str, organiser: Person) -> Iterator[Event]:
    with transaction.atomic():
        event = lock_event(event_id)
        require(Role.ORGANISER, event.club, organiser.pk)
        yield event
        event.save()
        rounds.ADVANCE.store(event_id=event.id)
        announce(event.topic, event.club.topic)


def _pairing(event: Event, pairing_id: int) -> Pairing:
    if pairing := event.pairings.exclude(second=None).filter(pk=pairing_id).first():
        return pairing
    raise Missing(_("This event has no such game."))


def _log(event: Event, organiser: Person, kind: str, **about: Any) -> None:
    Act.objects.create(club=event.club, event=event, person=organiser, kind=kind, **about)
