"""Reading tables and their logs."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games import Event, Position
from icehouse.lib import rows
from icehouse.lib.refusals import Missing
from icehouse.people.models import Person
from icehouse.tables.models import Entry, Kind, Pulse, Seat, Status, Table

#: A longer silence of every web process is an outage, and is charged to nobody's clock.
OUTAGE = timedelta(seconds=2)

_TABLE_ID = re.compile(r"[a-z0-9]{12}")
_IDS_PER_QUERY = 900


def find_table(table_id: str, *, lock: bool = False) -> Table:
    """A table with its seats. Raises `Missing`."""
    found = rows.fetch(Table, "id", table_id, lock=lock) if _TABLE_ID.fullmatch(table_id) else []
    if not found:
        raise Missing(_("There is no table at this address."))
    table = found[0]
    table.seating = {seat.number: seat for seat in rows.fetch(Seat, "table_id", table_id)}
    return table


def invite_matches(table: Table, invite: str) -> bool:
    return invite.isascii() and constant_time_compare(invite, table.invite)


def read_log(table: Table, *, after: int = 0, kinds: Iterable[Kind] = ()) -> list[Entry]:
    """The log as far as this copy of the table knows it, secrets included."""
    entries = table.log.filter(number__gt=after, number__lte=table.log_length)
    if kinds := list(kinds):
        entries = entries.filter(kind__in=kinds)
    return list(entries.select_related("person"))


def standing_turns(log: Iterable[Entry]) -> list[Entry]:
    """The turns played in a log, less those taken back."""
    turns: list[Entry] = []
    for entry in log:
        if entry.kind == Kind.PLAYED:
            turns.append(entry)
        elif entry.kind == Kind.TAKEN_BACK:
            del turns[entry.data["ply"] :]
    return turns


def read_turns(table: Table) -> list[Entry]:
    """The turns that stand at a table. They hold no secret."""
    return standing_turns(read_log(table, kinds=[Kind.PLAYED, Kind.TAKEN_BACK]))


def moment(table: Table, turns: list[Entry], ply: int) -> tuple[Position, tuple[Event, ...]]:
    """The position after the first `ply` of `turns`, and the events that led to it."""
    if ply == 0:
        now = table.position
        return Position.start(now.game, now.seats, **dict(now.options)), ()
    data = turns[ply - 1].data
    return Position.load(table.rules, data["position"]), tuple(map(Event.load, data["events"]))


class Uptime(NamedTuple):
    """The time that clocks run on, in milliseconds: real time, less every outage.

    `confirmed` is the latest such time at which the site is known to have been serving.
    """

    now: int
    confirmed: int


def uptime(now: datetime | None = None) -> Uptime:
    now = now or timezone.now()
    pulse = Pulse.objects.first() or Pulse(at=now, downtime=timedelta())
    confirmed = min(now, pulse.at)
    current = confirmed if now - pulse.at > OUTAGE else now
    return Uptime(clock_time(current, pulse.downtime), clock_time(confirmed, pulse.downtime))


def clock_time(at: datetime, downtime: timedelta) -> int:
    return round((at - downtime).timestamp() * 1000)


def set_tally(table: Table) -> list[list[int]]:
    """By seat, the wins and points of the set so far, this game's included once it is over."""
    seats = table.position.seats
    before = table.tally or [[0, 0]] * seats
    if table.status != Status.OVER:
        return before
    scores = table.position.scores or (0,) * seats
    return [
        [wins + (seat in table.winners), points + scores[seat - 1]]
        for seat, (wins, points) in enumerate(before, 1)
    ]


def find_chat_line(table: Table, number: int) -> Entry:
    """Raises `Missing`."""
    if line := table.log.filter(kind=Kind.CHAT, number=number).first():
        return line
    raise Missing(_("There is no such line in this chat."))


def table_ids_of(person: Person) -> list[str]:
    """The tables at which a person sits, or which they host."""
    seated = person.seats.values_list("table_id", flat=True)
    return sorted({*seated, *person.hosted.values_list("id", flat=True)})


def revisions(table_ids: Sequence[str]) -> dict[str, int]:
    """Where each of these tables stands."""
    found: dict[str, int] = {}
    for first in range(0, len(table_ids), _IDS_PER_QUERY):
        some = table_ids[first : first + _IDS_PER_QUERY]
        found.update(Table.objects.filter(pk__in=some).values_list("id", "revision"))
    return found
