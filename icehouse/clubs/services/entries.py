"""Entering an event, and leaving it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from icehouse.clubs import limits
from icehouse.clubs.models import Club, Entrant, Event, Pairing, Part, Stage
from icehouse.clubs.selectors import Role, require, role_in
from icehouse.clubs.services.locks import lock_event, lock_welcome
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.topics import announce, person_topic
from icehouse.people.models import Person
from icehouse.tables.selectors import find_table
from icehouse.tables.services import endings


@transaction.atomic
def enter(event_id: str, person: Person) -> Event:
    lock_welcome(person)
    event = lock_event(event_id)
    require(Role.MEMBER, event.club, person.pk)
    require_not_excluded(event, person.pk)
    put_in(event, person)
    return event


def require_not_excluded(event: Event, person_id: int | None) -> None:
    if event.exclusions.filter(person=person_id).exists():
        raise Forbidden(
            _("An organiser withdrew you from this event. Only an organiser can let you back.")
        )


def put_in(event: Event, person: Person) -> None:
    """Enter someone, or pair them again after a pause or a withdrawal, with the event locked."""
    entrant = event.entrants.filter(person=person).first()
    if entrant is None:
        add(event, Entrant(person=person))
    elif entrant.part != Part.PLAYING and event.status != Stage.OVER:
        entrant.part, entrant.pardoned_until = Part.PLAYING, event.round
        entrant.save()
    announce(event.topic, person_topic(person.pk))


def add(event: Event, entrant: Entrant) -> None:
    """Store a new entrant if the event has room, with the event locked."""
    if not event.takes_entries:
        raise Conflict(_("This event takes no more entries."))
    most = limits.SWISS_ENTRANTS if event.is_swiss else limits.ROUND_ROBIN_ENTRANTS
    if event.entrants.count() >= most:
        raise Conflict(_("This event is full: it takes %(most)d entrants.") % {"most": most})
    entrant.event = event
    entrant.save()


def withdraw(event_id: str, person: Person) -> None:
    """Leave an event. Games in progress are resigned, and points already scored are kept."""
    with transaction.atomic():
        event = lock_event(event_id)
        role_in(event.club, person.pk)
        entrants = list(event.entrants.filter(person=person))
        for entrant in entrants:
            take_out(event, entrant)
    resign_games(entrants)


def take_out(event: Event, entrant: Entrant) -> None:
    """Stop pairing an entrant, with the event locked. The caller resigns or awards their games."""
    same = event.entrants.filter(pk=entrant.pk)
    if event.status == Stage.OPEN:
        same.delete()
    elif event.status == Stage.PLAYING:
        same.update(part=Part.WITHDRAWN)
    announce(event.topic, person_topic(entrant.person_id or 0))


def take_out_of_club(club: Club, person: Person) -> list[Entrant]:
    """Take someone out of each unfinished event, with the club locked. Returns their entries."""
    entrants = list(person.entries.filter(event__club=club).exclude(event__status=Stage.OVER))
    for entrant in entrants:
        take_out(Event.objects.select_for_update(no_key=True).get(pk=entrant.event_id), entrant)
    return entrants


def resign_games(entrants: Iterable[Entrant]) -> None:
    """Resign their games in progress. Best called with no lock held, as each takes its own."""
    for paired, number in _games_in_progress(entrants):
        seat = find_table(paired.table_id or "").seating[number]
        if seat.person_id:
            with suppress(Conflict, Forbidden):  # It has just ended.
                endings.resign(seat.table_id, seat.person_id)


def award_games(entrants: Iterable[Entrant]) -> None:
    """Stop their games in progress. Each opponent gets the point, but no win or rating."""
    for paired, number in _games_in_progress(entrants):
        with transaction.atomic():
            if endings.stop(paired.table_id or ""):
                paired.verdict = "second" if number == 1 else "first"
                paired.save(update_fields=["verdict"])


def _games_in_progress(entrants: Iterable[Entrant]) -> Iterator[tuple[Pairing, int]]:
    """Their unfinished pairings, each with the entrant's seat."""
    for entrant in entrants:
        own = entrant.entry_ids()
        running = Pairing.objects.filter(event=entrant.event_id, verdict="")
        for paired in running.filter(Q(first__in=own) | Q(second__in=own)):
            yield paired, 1 if paired.first_id in own else 2
