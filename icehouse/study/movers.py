"""Who made each move at a table, since a seat can change hands."""

from collections import defaultdict
from collections.abc import Collection

from icehouse.people.models import Person
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.selectors import read_log, turns_in_force

_SITTINGS = (Kind.JOINED, Kind.HANDED_OVER)


def movers(table: Table) -> dict[int, Person | None]:
    """By ply, as they are known today. A bot is `None`."""
    log = read_log(table, kinds=[*_SITTINGS, Kind.PLAYED, Kind.TAKEN_BACK])
    holders: dict[int | None, Person | None] = {}
    by_entry = {}
    for entry in log:
        if entry.kind in _SITTINGS:
            holders[entry.seat] = entry.author
        by_entry[entry.number] = holders.get(entry.seat)
    return {ply: by_entry[entry.number] for ply, entry in enumerate(turns_in_force(log), 1)}


def changed_hands(table_ids: Collection[str]) -> set[str]:
    """Those at which two people have had one seat. A guest and their account are one."""
    sittings = Entry.objects.filter(table__in=table_ids, kind__in=_SITTINGS).order_by()
    holders = defaultdict(set)
    for table_id, seat, person, heir in sittings.values_list(
        "table", "seat", "person", "person__heir"
    ):
        holders[table_id, seat].add(heir or person)
    return {table_id for (table_id, _seat), people in holders.items() if len(people) > 1}
