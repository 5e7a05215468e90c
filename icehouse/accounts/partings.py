"""All that a person has been put out of."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.clubs import partings as clubs
from icehouse.clubs.models import Club, Event
from icehouse.lib.partings import Parting
from icehouse.people.models import Person
from icehouse.tables.presenters import partings as tables

TOLD_FOR = timedelta(days=7)


def partings_of(person_id: int | None, place: str = "") -> list[Parting]:
    """`place` is `club,ID` or `event,ID`. With none, they are all that are recent."""
    if not (person := Person.objects.filter(pk=person_id).first() if person_id else None):
        return []
    kind, _comma, key = place.partition(",")
    found = [_block(person)]
    if kind == "event" and (event := Event.objects.filter(pk=key).first()):
        found.append(clubs.from_club(event.club, person.pk) or clubs.from_event(event, person.pk))
    elif kind == "club" and (club := Club.objects.filter(pk=key).first()):
        found.append(clubs.from_club(club, person.pk))
    elif not place:
        since = timezone.now() - TOLD_FOR
        found += [*tables.recent(person, since), *clubs.recent(person, since)]
    return list(filter(None, found))


def _block(person: Person) -> Parting | None:
    if not person.is_blocked:
        return None
    return Parting(
        _("An admin has blocked you from playing and chatting here."),
        _("You can finish your games. Only whoever runs this site can lift the block."),
    )
