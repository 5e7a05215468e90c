"""Which tables each list holds. Lists give ids alone, so that asking often is cheap."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from icehouse.lib.topics import LOBBY
from icehouse.notices.waiting import MOST_RUNNING, Waiting, waiting_for
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Reservation, Seat, Status, Table
from icehouse.tables.selectors import PLAYED, people_at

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
    return _ids(tables.filter(PLAYED, status=Status.OVER), "-ended_at")


def programs() -> QuerySet[Person]:
    """Those whose stream is open, and so can be challenged."""
    present = Person.objects.filter(pk__in=people_at(LOBBY))
    return present.filter(is_active=True, is_blocked=False).order_by("pk")


def concerning(person: Person) -> Tables:
    """Where a person sits, what they host, and what they are challenged to: to narrow by id."""
    seated = Seat.objects.filter(table=OuterRef("pk"), person=person)
    kept = Reservation.objects.filter(table=OuterRef("pk"), person=person)
    return Table.objects.filter(Q(host=person) | Exists(seated) | Exists(kept))


class Going(NamedTuple):
    """A person's tables that have not ended. Those that wait for them are in order of urgency."""

    challenges: list[str]
    #: In progress: awaiting their move, awaiting others, and left by them.
    due: list[str]
    others: list[str]
    left: list[str]
    waiting: dict[str, Waiting]


def games_going(person: Person) -> Going:
    waiting = {each.table.id: each for each in waiting_for(person)}
    challenges = [key for key, each in waiting.items() if each.is_challenge]
    due = [key for key, each in waiting.items() if each.is_my_move]
    going = Going(challenges, due, [], [], waiting)
    tables = _unfinished(person, Status.PLAYING).exclude(pk__in=due).order_by("-waiting_since")
    for table in tables.prefetch_related("seats")[:MOST_RUNNING]:
        (going.left if has_left(table, person.pk) else going.others).append(table.id)
    going.others.sort(key=lambda key: key not in waiting)
    return going


def invites(person: Person) -> Ids:
    return _ids(_unfinished(person, Status.OPEN), "-created_at")


def past_games(person: Person, left: Collection[str], most: int) -> list[str]:
    """The latest games that are over for this person. Those they `left` to others come first."""
    seated = person.seats.exclude(table__ending=Ending.CANCELLED).filter(ended_at__isnull=False)
    hosted = person.hosted.exclude(ending=Ending.CANCELLED).filter(ended_at__isnull=False)
    columns = ("ended_at", "table__created_at", "table_id"), ("ended_at", "created_at", "id")
    found = {
        row
        for rows, names in zip((seated, hosted), columns, strict=True)
        for row in rows.order_by(*names).reverse().values_list(*names)[:most]
    }
    return [*left, *(table_id for *_times, table_id in sorted(found, reverse=True))][:most]


def awaits(table: Table, person_id: int | None) -> bool:
    """Whether a table waits for this person's move."""
    return own_seat(table, person_id) in table.waiting


def has_left(table: Table, person_id: int | None) -> bool:
    return own_seat(table, person_id) in table.position.left


def own_seat(table: Table, person_id: int | None) -> int | None:
    """The seat that a person plays against others. At one device, every side is theirs alike."""
    seat = table.seat_of(person_id)
    return seat.number if seat and not table.one_device else None


def read_tables(table_ids: Collection[str]) -> dict[str, Table]:
    """Tables with their seats, in two queries."""
    return Table.objects.prefetch_related("seats").in_bulk(table_ids)


def _unfinished(person: Person, status: Status) -> Tables:
    """Where a person sits, and what they host."""
    seated = person.seats.filter(ended_at=None).values("table_id")
    hosted = person.hosted.filter(ended_at=None).values("id")
    # Put as an exclusion, or SQLite walks the index of everybody's tables by status.
    others = [each for each in Status if each != status]
    return Table.objects.filter(pk__in=seated.union(hosted)).exclude(status__in=others)


def _ids(tables: Tables, *order: str) -> Ids:
    return tables.order_by(*order).values_list("id", flat=True)
