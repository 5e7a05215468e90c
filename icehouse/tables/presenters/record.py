"""A table as a game record."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from django.utils import translation

from games import records
from icehouse.lib.batches import batches
from icehouse.tables.clock import SECOND, TimeControl
from icehouse.tables.models import Entry, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.selectors import list_tables, moves_in_force, packed_moves, unpacked_turns

_BATCH = 100
#: What a record shows of a table's row.
_FIELDS = (
    *("game", "ending", "annulled", "one_device", "created_at", "log_length"),
    *("stored_start", "stored_position", "stored_clock"),
)


def table_record(table: Table, turns: Sequence[Entry], site_url: str) -> str:
    """The record of the `turns` that stand. Sealed moves are in no turn, so none is here."""
    return _record(table, moves_in_force(turns), site_url, {})


def table_records(
    table_ids: Sequence[str],
    site_url: str,
    more_tags: Callable[[Table], Mapping[str, str]] = lambda _table: {},
) -> Iterator[str]:
    """The records of many tables, read a batch at a time."""
    for some in batches(table_ids, _BATCH):
        # In this order, so that a game which is packed meanwhile is found in one place at least.
        tables, logs, packed = list_tables(some, *_FIELDS), unpacked_turns(some), packed_moves(some)
        for table in tables:
            # A game may have moved on since its row was read.
            log = (entry for entry in logs[table.id] if entry.number <= table.log_length)
            try:
                moves = packed.get(table.id) or moves_in_force(log)
                yield _record(table, moves, site_url, more_tags(table))
            except DAMAGE:
                yield f"{{Table {table.id} is damaged, and was left out.}}\n"


def _record(
    table: Table, moves: Sequence[Sequence[str]], site_url: str, more_tags: Mapping[str, str]
) -> str:
    with translation.override(None):
        tags = {f"Seat{seat}": seat_name(table, seat) for seat in table.seating}
    tags["Date"] = table.created_at.date().isoformat()
    tags["Clock"] = _clock_tag(table.clock.control) if table.clock else "none"
    tags["Site"] = site_url + table.get_absolute_url()
    if table.ending:
        tags["Ending"] = table.ending
    if table.annulled:
        tags["Annulled"] = "true"
    return records.write(table.position, moves, {**tags, **more_tags}, start=table.start)


def _clock_tag(control: TimeControl) -> str:
    initial, increment = control.initial / SECOND, control.increment / SECOND
    return f"{initial:.0f}/move" if control.per_move else f"{initial:g}+{increment:g}"
