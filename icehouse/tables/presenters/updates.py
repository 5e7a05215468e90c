"""The messages that keep a table's page up to date. `static/js/table/page.js` reads them."""

from collections.abc import Mapping, Sequence
from typing import Any

from icehouse.board import encode_events, encode_menu
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.frame import Frame, times
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.presenters.lines import lines
from icehouse.tables.presenters.move_list import turn_events
from icehouse.tables.selectors import turns_in_force
from icehouse.tables.visibility import Viewer


def snapshot(table: Table, shown: Frame, now: int) -> dict[str, Any]:
    return {
        "whole": True,
        "state": shown.state | {"menu": _menu(shown)},
        "regions": shown.regions,
        "board": shown.board,
        **times(table, now),
    }


def update(
    table: Table, entries: Sequence[Entry], viewer: Viewer, old: Frame, new: Frame, now: int
) -> dict[str, Any]:
    """What changed between two frames, with the lines and events that the new entries bring."""
    message: dict[str, Any] = {
        "state": _changed(old.state, new.state),
        "regions": _changed(old.regions, new.regions),
        "board": _changed(old.board, new.board),
        **times(table, now),
    }
    if new.choosing != old.choosing:
        message["state"]["menu"] = _menu(new)
    if new.board and entries:
        added = lines(table, entries, viewer, old.position or table.position)
        message["lines"] = {"after": entries[0].number - 1, **added._asdict()}
        if not any(entry.kind == Kind.TAKEN_BACK for entry in entries):
            events = [e for turn in turns_in_force(entries) for e in turn_events(table, turn)]
            message["events"] = encode_events(events, seat_names(table)) if events else None
    return message


def _menu(shown: Frame) -> str | None:
    menu = shown.choosing.menu() if shown.choosing else None
    return encode_menu(menu) if menu else None


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if key not in before or before[key] != value}
