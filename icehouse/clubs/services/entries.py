"""Entering an event, and leaving it."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.clubs import limits
from icehouse.clubs.models import Club, Entrant, Event, Part, Stage
from icehouse.clubs.selectors import Role, find_event, require
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.topics import announce, person_topic
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.tables.services import endings


@transaction.atomic
def enter(event_id: str, person: Person) -> Event:
    """Someone who was paused, or had withdrawn, is paired again from the next round."""
    event = find_event(event_id, lock=True)
    require(Role.MEMBER, event.club, person.pk)
    require_welcome(person)
    entrant = event.entrants.filter(person=person).first()
    if entrant is None:
        add(event, Entrant(person=person))
    elif entrant.part != Part.PLAYING and event.status != Stage.OVER:
        entrant.part, entrant.pardoned_until = Part.PLAYING, event.round
        entrant.save()
    announce(event.topic, person_topic(person.pk))
    return event


def add(event: Event, entrant: Entrant) -> None:
    """With the event locked."""
    if not event.takes_entries:
        raise Conflict(_("This event takes no more entries."))
    most = limits.SWISS_ENTRANTS if event.is_swiss else limits.ROUND_ROBIN_ENTRANTS
    if event.entrants.count() >= most:
        raise Conflict(_("This event is full: it takes %(most)d entrants.") % {"most": most})
    entrant.event = event
    entrant.save()


def withdraw(entrant: Entrant) -> None:
    """Their games in progress are resigned, and what they have scored stands."""
    with transaction.atomic():
        event = Event.objects.select_for_update(no_key=True).get(pk=entrant.event_id)
        same = event.entrants.filter(pk=entrant.pk)
        if event.status == Stage.OPEN:
            same.delete()
        elif event.status == Stage.PLAYING:
            same.update(part=Part.WITHDRAWN)
        announce(event.topic, person_topic(entrant.person_id or 0))
    running = event.pairings.filter(verdict="", table__seats__person=entrant.person_id)
    for table_id in list(running.values_list("table_id", flat=True)) if entrant.person_id else ():
        with suppress(Conflict, Forbidden):  # It has just ended.
            endings.resign(table_id, entrant.person_id)


def withdraw_everywhere(person: Person, club: Club | None = None) -> None:
    entered = person.entries.exclude(event__status=Stage.OVER)
    for entrant in entered.filter(event__club=club) if club else entered:
        withdraw(entrant)
