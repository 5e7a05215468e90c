"""Entrants of one name go by their numbers at all of an event's tables, as in its standings."""

from channels.db import database_sync_to_async

from icehouse.clubs.models import Entrant, Pairing
from icehouse.jobs.kinds import JobKind
from icehouse.people.models import Person
from icehouse.tables.models import Seat
from icehouse.tables.namesakes import told_apart
from icehouse.tables.services import names


def mark_tables(event_id: str) -> None:
    """Bring the names on an event's seats into line with its entrants'."""
    entrants = Entrant.objects.filter(event=event_id, person__name__gt="")
    shown = told_apart(dict(entrants.values_list("person__public_id", "person__name")))
    seats = Seat.objects.filter(table__in=Pairing.objects.filter(event=event_id).values("table"))
    stale = {
        table_id
        for table_id, public_id, name in seats.values_list("table_id", "public_id", "name")
        if shown.get(public_id, name) != name
    }
    for table_id in sorted(stale):
        names.show_as(table_id, shown)


def follow_name(person: Person) -> None:
    """A new name may make namesakes, or part them."""
    for event_id in person.entries.filter(event__round__gt=0).values_list("event", flat=True):
        MARK.store(event_id=event_id)


MARK = JobKind("namesakes", database_sync_to_async(mark_tables, thread_sensitive=False))
