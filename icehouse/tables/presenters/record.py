"""A table as a game record."""

from collections.abc import Sequence

from django.utils import translation

from games import records
from icehouse.tables.clock import SECOND, TimeControl
from icehouse.tables.models import Entry, Table
from icehouse.tables.presenters.labels import seat_name


def table_record(table: Table, turns: Sequence[Entry], site_url: str) -> str:
    """The record of the `turns` that stand. Sealed moves are in no turn, so none is here."""
    with translation.override(None):
        tags = {f"Seat{seat}": seat_name(table, seat) for seat in sorted(table.seating)}
    tags["Date"] = table.created_at.date().isoformat()
    tags["Clock"] = _clock_tag(table.clock.control) if table.clock else "none"
    tags["Site"] = site_url + table.get_absolute_url()
    if table.ending:
        tags["Ending"] = table.ending
    return records.write(table.position, (turn.data["moves"] for turn in turns), tags)


def _clock_tag(control: TimeControl) -> str:
    initial, increment = control.initial / SECOND, control.increment / SECOND
    return f"{initial:.0f}/move" if control.per_move else f"{initial:g}+{increment:g}"
