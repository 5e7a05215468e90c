"""Which tables each list holds. Lists give ids alone, so that asking often is cheap."""

from collections.abc import Collection

from django.db.models import QuerySet

from icehouse.people.models import Person
from icehouse.tables.models import Ending, Seat, Status, Table

#: A person's games in progress are ranked in Python, so only this many of the latest are listed.
MOST_RUNNING = 500

Tables = QuerySet[Table]
Ids = QuerySet[Table, str]


def listed(game: str = "") -> Tables:
    """All that the lobby may show."""
    tables = Table.objects.filter(listed=True)
    return tables.filter(game=game) if game else tables


def open_to_anyone(tables: Tables) -> Ids:
    return _ids(tables.filter(status=Status.OPEN, open_to_anyone=True), "-created_at")


def in_progress(tables: Tables) -> Ids:
    return _ids(tables.filter(status=Status.PLAYING), "-created_at")


def finished(tables: Tables) -> Ids:
    return _ids(tables.filter(status=Status.OVER), "-ended_at")


def tables_of(person: Person) -> Tables:
    """Where a person sits, and what they host."""
    seated = Seat.objects.filter(person=person).values("table_id")
    hosted = Table.objects.filter(host=person).values("id")
    return Table.objects.filter(pk__in=seated.union(hosted))


def running_games(person: Person) -> tuple[list[str], list[str]]:
    """A person's games in progress: those that wait for their move, and the others."""
    tables = _only(tables_of(person), Status.PLAYING).order_by("-waiting_since")
    due: list[str] = []
    others: list[str] = []
    for table in tables.prefetch_related("seats")[:MOST_RUNNING]:
        (due if awaits(table, person.pk) else others).append(table.id)
    return due, others


def invites(person: Person) -> Ids:
    return _ids(_only(tables_of(person), Status.OPEN), "-created_at")


def past_games(person: Person) -> Ids:
    ended = _only(tables_of(person), Status.OVER, Status.ABORTED)
    return _ids(ended.exclude(ending=Ending.CANCELLED), "-ended_at")


def awaits(table: Table, person_id: int | None) -> bool:
    """Whether a table waits for this person's move."""
    seat = table.seat_of(person_id)
    return seat is not None and seat.number in table.waiting


def read_tables(table_ids: Collection[str]) -> dict[str, Table]:
    """Tables with their seats, in two queries."""
    return Table.objects.prefetch_related("seats").in_bulk(table_ids)


def _only(tables: Tables, *statuses: Status) -> Tables:
    # Put as an exclusion, or SQLite walks the index of everybody's tables by status.
    return tables.exclude(status__in=[status for status in Status if status not in statuses])


def _ids(tables: Tables, order: str) -> Ids:
    return tables.order_by(order).values_list("id", flat=True)
