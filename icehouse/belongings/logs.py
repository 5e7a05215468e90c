"""A person's part in tables' logs, where most entries name a seat and no person."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from django.db.models import Q

from icehouse.tables.models import Entry, Kind, Pack, Seat, Table
from icehouse.tables.payloads import DAMAGE

_SEATINGS = (Kind.JOINED, Kind.HANDED_OVER)


def seats_of(selves: Collection[int]) -> list[tuple[str, int]]:
    """The table and number of each seat that they hold, or have handed over."""
    seats = Seat.objects.filter(Q(person__in=selves) | Q(former_person__in=selves))
    return list(seats.order_by("pk").values_list("table", "number"))


def tables_of(selves: Collection[int]) -> list[str]:
    """Those seats' tables, and the ones that they host."""
    hosted = Table.objects.filter(host__in=selves).order_by("created_at")
    seated = (table_id for table_id, _number in seats_of(selves))
    return list(dict.fromkeys([*seated, *hosted.values_list("pk", flat=True)]))


def whole_logs(table_ids: Collection[str]) -> dict[str, list[Entry]]:
    """Secrets included. An entry that came from a pack has no `pk`, and a damaged pack has none."""
    logs: defaultdict[str, dict[int, Entry]] = defaultdict(dict)
    # In this order, so that a game which is packed meanwhile is found in one place at least.
    for entry in Entry.objects.filter(table__in=table_ids):
        logs[entry.table_id][entry.number] = entry
    for pack in Pack.objects.filter(table__in=table_ids).defer("moves"):
        try:
            logs[pack.table_id] |= {entry.number: entry for entry in pack.unpack()}
        except DAMAGE:
            continue
    return {table_id: [log[n] for n in sorted(log)] for table_id, log in logs.items()}


def from_their_seat(table: Table, log: Iterable[Entry], selves: Collection[int]) -> Iterator[Entry]:
    """The entries that name no person, made at a seat while they sat in it."""
    holds_all, held = table.one_device and table.host_id in selves, set[int | None]()
    for entry in log:
        if entry.kind in _SEATINGS:
            (held.add if entry.person_id in selves else held.discard)(entry.seat)
        elif entry.kind == Kind.STARTED and (renumbered := entry.data.get("renumbered")):
            held = {new for old, new in renumbered if old in held}
        elif entry.seat and entry.person_id is None and (holds_all or entry.seat in held):
            yield entry
