"""Which programs are there to be challenged."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from icehouse.lib.topics import LOBBY, announce
from icehouse.people.models import Person

#: How often an open stream says so. A process that dies says nothing, and its programs lapse.
BEAT = timedelta(seconds=20)


def connected() -> QuerySet[Person]:
    here = Person.objects.filter(connected_until__gt=timezone.now())
    return here.filter(is_active=True, is_blocked=False).order_by("pk")


def mark_connected(person_id: int) -> None:
    is_new = not connected().filter(pk=person_id).exists()
    Person.objects.filter(pk=person_id).update(connected_until=timezone.now() + 3 * BEAT)
    if is_new:
        announce(LOBBY)


def mark_gone(person_id: int) -> None:
    Person.objects.filter(pk=person_id).update(connected_until=None)
    announce(LOBBY)
