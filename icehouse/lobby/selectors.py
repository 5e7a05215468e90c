"""Which tables each list holds. Lists give ids alone, so that asking often is cheap."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from icehouse.lib.topics import LOBBY
from icehouse.notices.waiting import MOST_RUNNING, Waiting, waiting_for
from icehouse.people.models import Person
from icehouse.tables.attendance import attended
from icehouse.tables.matches import match_winners
from icehouse.tables.models import (
    Ending,
    Entry,
    Kind,
    Offer,
    Reservation,
    Seat,
    Status,
    Table,
    by_number,
)
from icehouse.tables.payloads import Declined
from icehouse.tables.selectors import PLAYED, people_at

#: Long enough for a host to look round the site, where they would be called.
LISTED_WHILE_AWAY = timedelta(minutes=5)
#: After this long between two games a match is listed as past, though it could still go on.
MATCH_RESTS_FOR = timedelta(days=30)

Tables = QuerySet[Table]
Ids = QuerySet[Table, str]


def listed(game: str = "") -> Tables:
    """All that the lobby may show."""
    tables = Table.objects.filter(listed=True)
    return tables.filter(game=game) if game else tables


def open_to_anyone(tables: Tables) -> Ids:
    offered = tables.filter(status=Status.OPEN, open_to_anyone=True)
    return _ids(attended(offered, LISTED_WHILE_AWAY), "-created_at")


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
    """A person's tables and matches that go on. Those that wait for them come by urgency."""

    challenges: list[str]
    #: In progress: awaiting their move, awaiting others, and left by them.
    due: list[str]
    others: list[str]
    left: list[str]
    #: The latest game of each match whose next has not begun.
    resting: list[str]
    waiting: dict[str, Waiting]


def games_going(person: Person) -> Going:
    waiting = {each.table.id: each for each in waiting_for(person)}
    challenges = [key for key, each in waiting.items() if each.is_challenge]
    due = [key for key, each in waiting.items() if each.is_my_move]
    going = Going(challenges, due, [], [], _resting_matches(person), waiting)
    tables = _unfinished(person, Status.PLAYING).exclude(pk__in=due).order_by("-waiting_since")
    for table in tables.prefetch_related("seats")[:MOST_RUNNING]:
        (going.left if has_left(table, person.pk) else going.others).append(table.id)
    going.others.sort(key=lambda key: key not in waiting)
    return going


def _resting_matches(person: Person) -> list[str]:
    lately = person.seats.filter(ended_at__gt=timezone.now() - MATCH_RESTS_FOR)
    tables = Table.objects.filter(pk__in=lately.values("table_id"), match_games__gt=0, rematch=None)
    latest = tables.order_by("-ended_at").prefetch_related("seats")[:MOST_RUNNING]
    return [table.id for table in latest if is_between_games(table)]


def is_between_games(table: Table) -> bool:
    """Whether this game of a match has ended, and the next can be expected."""
    if not table.match_games or table.rematch_id or match_winners(table) is not None:
        return False
    if not table.ended_at or timezone.now() - table.ended_at > MATCH_RESTS_FOR:
        return False
    if table.ending in (Ending.ABORTED, Ending.FORFEIT):
        is_under_way = table.set_number > 1
    else:
        is_under_way = table.status == Status.OVER
    everyone_can = all(seat.bot or seat.name for seat in table.seating.values())
    return is_under_way and everyone_can and not _is_next_declined(table)


def _is_next_declined(table: Table) -> bool:
    last = table.log.filter(kind__in=[Kind.OFFERED, Kind.DECLINED]).last()
    return bool(last and last.kind == Kind.DECLINED and last.read(Declined).offer == Offer.REMATCH)


def invites(person: Person) -> Ids:
    return _ids(_unfinished(person, Status.OPEN), "-created_at")


def past_games(person: Person, going: Going, most: int) -> list[str]:
    """The latest games that are over for this person. Those they left to others come first."""
    withdrawn = Q(table__ending=Ending.CANCELLED, table__host=person)
    seated = person.seats.exclude(withdrawn).filter(ended_at__isnull=False)
    hosted = person.hosted.exclude(ending=Ending.CANCELLED).filter(ended_at__isnull=False)
    columns = ("ended_at", "table__created_at", "table_id"), ("ended_at", "created_at", "id")
    found = {
        row
        for rows, names in zip((seated, hosted), columns, strict=True)
        for row in rows.order_by(*names).reverse().values_list(*names)[: most + len(going.resting)]
    }
    latest = (table_id for *_times, table_id in sorted(found, reverse=True))
    return [*going.left, *(key for key in latest if key not in going.resting)][:most]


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
    """Tables with their seats and kept seats, in three queries at most."""
    tables = Table.objects.prefetch_related("seats").in_bulk(table_ids)
    asking = [t for t in tables.values() if t.is_challenge and t.status == Status.OPEN]
    kept = list(Reservation.objects.filter(table__in=asking))
    for table in asking:
        table.reserved = by_number(each for each in kept if each.table_id == table.id)
    return tables


def challenged_to(tables: Iterable[Table]) -> dict[str, dict[int, Person]]:
    """By table and seat: those who have yet to answer a challenge, or who never took it up."""
    unfilled = {t.id: t for t in tables if t.is_challenge and len(t.seating) < t.position.seats}
    entries = Entry.objects.filter(table__in=unfilled, kind=Kind.CHALLENGED)
    found: dict[str, dict[int, Person]] = defaultdict(dict)
    for entry in entries.select_related("person__heir"):
        table, seat = unfilled[entry.table_id], entry.seat
        is_named = seat not in table.seating and (table.has_ended or seat in table.reserved)
        if seat and entry.author and is_named:
            found[table.id][seat] = entry.author
    return found


def _unfinished(person: Person, status: Status) -> Tables:
    """Where a person sits, and what they host."""
    seated = person.seats.filter(ended_at=None).values("table_id")
    hosted = person.hosted.filter(ended_at=None).values("id")
    # Put as an exclusion, or SQLite walks the index of everybody's tables by status.
    others = [each for each in Status if each != status]
    return Table.objects.filter(pk__in=seated.union(hosted)).exclude(status__in=others)


def _ids(tables: Tables, *order: str) -> Ids:
    return tables.order_by(*order).values_list("id", flat=True)
