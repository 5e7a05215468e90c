"""Reading tables and their logs."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

import games
from games import BadSetup, Event, Game, Position, Turn
from icehouse.lib import rows
from icehouse.lib.batches import batches
from icehouse.lib.refusals import Missing
from icehouse.people.chat import no_such_line
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.models import (
    PACKED_KINDS,
    Ending,
    Entry,
    Kind,
    Pack,
    Presence,
    Pulse,
    Seat,
    Status,
    Table,
    by_number,
)
from icehouse.tables.payloads import (
    Played,
    TakenBack,
)

#: A longer silence of every web process is an outage, and is charged to nobody's clock.
OUTAGE = timedelta(seconds=2)
#: Tables at which somebody moved, and which did not end for want of another's first move.
PLAYED = Q(moved_at__isnull=False) & ~Q(ending__in=[Ending.FORFEIT, Ending.ABORTED])

_TABLE_ID = re.compile(r"[a-z0-9]{12}")
_IDS_PER_QUERY = 900


def find_table(table_id: str, *, lock: bool = False) -> Table:
    """A table with its seats. Raises `Missing`."""
    found = rows.fetch(Table, "id", table_id, lock=lock) if _TABLE_ID.fullmatch(table_id) else []
    if not found:
        raise Missing(_("There is no table at this address."))
    table = found[0]
    table.seating = by_number(rows.fetch(Seat, "table_id", table_id))
    table.reserved = table.reserved  # Read now, since a socket's feed must not query.
    return table


def list_tables(table_ids: Sequence[str], *fields: str) -> list[Table]:
    """These tables in this order, for a long list: with these fields, and their seats' names.

    Most of the time to load a table goes on columns that a list never shows.
    """
    found = Table.objects.only(*fields).in_bulk(table_ids)
    for table in found.values():
        table.seating = {}
    seats = Seat.objects.filter(table__in=table_ids).defer("seen_at", "ended_at")
    for seat in seats.order_by("table_id", "number"):
        found[seat.table_id].seating[seat.number] = seat
    return [found[table_id] for table_id in table_ids]


def find_game(key: str) -> Game[Any]:
    """Raises `Missing`."""
    try:
        return games.game(key)
    except BadSetup as error:
        raise Missing(error.reason) from None


def invite_matches(table: Table, invite: str) -> bool:
    is_by_invite = table.allows.invites or (table.allows.handovers and table.status != Status.OPEN)
    return is_by_invite and table.invitation.matches(invite)


def read_log(table: Table, *, after: int = 0, kinds: Iterable[Kind] = ()) -> list[Entry]:
    """The log as far as this copy of the table knows it, secrets included."""
    wanted, numbers = set(kinds), range(after + 1, table.log_length + 1)
    stored = table.log.filter(number__gt=after, number__lte=table.log_length)
    stored = stored.filter(kind__in=wanted) if wanted else stored
    entries = list(stored.select_related("person__heir"))
    # What was found decides, and not the table's row, which may be older than the pack.
    is_whole = len(entries) == len(numbers) or any(e.kind in PACKED_KINDS for e in entries)
    if is_whole or not table.ply or (wanted and not wanted & PACKED_KINDS):
        return entries
    packed = (e for e in _unpack(table) if e.number in numbers and (not wanted or e.kind in wanted))
    return sorted([*entries, *packed], key=lambda entry: entry.number)


def _unpack(table: Table) -> list[Entry]:
    return [entry for pack in rows.fetch(Pack, "table_id", table.id) for entry in pack.unpack()]


def turns_in_force(log: Iterable[Entry]) -> list[Entry]:
    """The turns played in a log, less those taken back."""
    turns: list[Entry] = []
    for entry in log:
        if entry.kind == Kind.PLAYED:
            turns.append(entry)
        elif entry.kind == Kind.TAKEN_BACK:
            del turns[entry.read(TakenBack).ply :]
    return turns


def read_turns(table: Table) -> list[Entry]:
    """The turns that stand at a table. They hold no secret."""
    return turns_in_force(read_log(table, kinds=[Kind.PLAYED, Kind.TAKEN_BACK]))


def moves_in_force(log: Iterable[Entry]) -> list[list[str]]:
    """The moves of each turn that stands in a log."""
    return [entry.read(Played).moves for entry in turns_in_force(log)]


def unpacked_turns(table_ids: Collection[str]) -> defaultdict[str, list[Entry]]:
    """By table, the turns and takebacks that are still rows of their own."""
    logs = defaultdict(list)
    for entry in Entry.objects.filter(table__in=table_ids, kind__in=[Kind.PLAYED, Kind.TAKEN_BACK]):
        logs[entry.table_id].append(entry)
    return logs


def packed_moves(table_ids: Collection[str]) -> dict[str, list[list[str]]]:
    """The `moves_in_force` of those of these tables that are packed."""
    return dict(Pack.objects.filter(table__in=table_ids).values_list("table_id", "moves"))


def last_sent(table: Table, seat: int, turn: int) -> Entry | None:
    """The last move that a seat made, sealed or unsealed in a turn."""
    kinds = [Kind.SEALED, Kind.UNSEALED, Kind.PLAYED]
    if table.has_ended:
        made = (e for e in read_log(table, kinds=kinds) if (e.turn, e.seat) == (turn, seat))
        return max(made, key=lambda entry: entry.number, default=None)
    return table.log.filter(kind__in=kinds, turn=turn, seat=seat).last()


def moment(table: Table, turns: list[Entry], ply: int) -> tuple[Position, tuple[Event, ...]]:
    """The position after the first `ply` of `turns`, and the events that led to it."""
    if ply == 0:
        return table.start, ()
    played = turns[ply - 1].read(Played)
    return Position.load(table.rules, played.position), tuple(map(Event.load, played.events))


def beginning(table: Table) -> tuple[Position, list[Turn]]:
    """What it takes to lay the same table again: the start, and the turns given as its opening."""
    position = start = table.start
    opening: list[Turn] = []
    for entry in read_turns(table)[: table.opening] if table.opening else ():
        opening.append(position.repeat(entry.read(Played).moves))
        position = opening[-1].position
    return start, opening


class Uptime(NamedTuple):
    """The time that clocks run on, in milliseconds: real time, less every outage.

    `confirmed` is the latest such time at which the site is known to have been serving.
    """

    now: int
    confirmed: int


def uptime(now: datetime | None = None, pulse: Pulse | None = None) -> Uptime:
    """A `pulse` in hand is good until an outage could have followed it."""
    now = now or timezone.now()
    if pulse is None or abs(now - pulse.at) > OUTAGE:
        pulse = next(iter(rows.fetch(Pulse, "id", 1)), None) or Pulse(at=now, downtime=timedelta())
    # A pulse far ahead of now means that the system's clock has been set back.
    current = pulse.at if abs(now - pulse.at) > OUTAGE else now
    confirmed = min(current, pulse.at)
    return Uptime(clock_time(current, pulse.downtime), clock_time(confirmed, pulse.downtime))


def clock_time(at: datetime, downtime: timedelta) -> int:
    return round((at - downtime).timestamp() * 1000)


def people_at(place: str) -> set[int]:
    """Who has a club or the lobby open, in any process."""
    rows_of_ids = Presence.objects.filter(place=place).values_list("people", flat=True)
    return {person_id for ids in rows_of_ids for person_id in ids}


def holiday_end(person: Person) -> datetime | None:
    """When the holiday that a person is on will end."""
    return person.holidays.filter(end__gt=timezone.now()).values_list("end", flat=True).first()


def holiday_days_left(person: Person) -> int:
    """Of a year's allowance. A day that was begun counts whole, until a year after it."""
    taken = person.holidays.filter(end__gt=timezone.now() - timedelta(days=365))
    days = sum(math.ceil((holiday.end - holiday.start) / timedelta(days=1)) for holiday in taken)
    return max(0, policy.HOLIDAY_DAYS - days)


def find_logged(table: Table, client_id: str, **entry: object) -> Entry | None:
    """The entry of a command with this id that has been carried out before."""
    if not client_id:
        return None
    with_ids = table.log.filter(~Q(client_id=""))  # Said so that SQLite uses the partial index.
    if stored := list(with_ids.filter(client_id=client_id, **entry).order_by()[:1]):
        return stored[0]
    packed = (
        (each for each in _unpack(table) if each.client_id == client_id) if table.has_ended else ()
    )
    return next((each for each in packed if entry.items() <= vars(each).items()), None)


def find_chat_line(table: Table, number: int) -> Entry:
    """Raises `Missing`."""
    if line := table.log.filter(kind=Kind.CHAT, number=number).first():
        return line
    raise no_such_line()


def table_ids_of(person: Person) -> list[str]:
    """The tables at which a person sits, or which they host."""
    seated = person.seats.values_list("table_id", flat=True)
    return sorted({*seated, *person.hosted.values_list("id", flat=True)})


def unfinished_table_ids(person: Person) -> list[str]:
    """Those of them that have not ended."""
    seated = person.seats.filter(ended_at=None).values_list("table_id", flat=True)
    return sorted({*seated, *person.hosted.filter(ended_at=None).values_list("id", flat=True)})


def running_table_ids(person: Person, most: int) -> list[str]:
    """The latest games in progress at which a person sits."""
    # Put as an exclusion, or SQLite walks the index of everybody's tables by status.
    seats = person.seats.filter(ended_at=None).exclude(table__status=Status.OPEN)
    return list(seats.order_by("-pk").values_list("table_id", flat=True)[:most])


def table_ids_naming(person: Person) -> list[str]:
    """All of a person's tables, and the others whose chat or kept seats show their name."""
    selves = Person.objects.filter(Q(pk=person.pk) | Q(heir=person))
    lines = Entry.objects.filter(kind=Kind.CHAT, person__in=selves).order_by()
    chats = lines.values_list("table_id", flat=True).distinct()
    kept = person.reservations.values_list("table_id", flat=True)
    return sorted({*table_ids_of(person), *chats, *kept})


def revisions(table_ids: Sequence[str]) -> dict[str, int]:
    """Where each of these tables stands."""
    found: dict[str, int] = {}
    for some in batches(table_ids, _IDS_PER_QUERY):
        found.update(Table.objects.filter(pk__in=some).values_list("id", "revision"))
    return found
