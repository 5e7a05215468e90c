"""The messages that keep a table's page up to date. `static/js/table/page.js` reads them."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import Event
from icehouse.board import encode_events, encode_menu, fragments
from icehouse.lib.i18n import words
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.frame import Frame, clock_state
from icehouse.tables.presenters.lines import lines, turn_events
from icehouse.tables.selectors import moment, standing_turns
from icehouse.tables.visibility import Viewer


def snapshot(table: Table, shown: Frame, now: int) -> dict[str, Any]:
    return {
        "whole": True,
        "state": shown.state | {"menu": _menu(shown)},
        "regions": shown.regions,
        "board": shown.board,
        "clock": clock_state(table, now),
    }


def update(
    table: Table, entries: Sequence[Entry], viewer: Viewer, old: Frame, new: Frame, now: int
) -> dict[str, Any]:
    """What changed between two frames, with the lines and events that the new entries bring."""
    message: dict[str, Any] = {
        "state": _changed(old.state, new.state),
        "regions": _changed(old.regions, new.regions),
        "board": _changed(old.board, new.board),
        "clock": clock_state(table, now),
    }
    if new.to_play != old.to_play:
        message["state"]["menu"] = _menu(new)
    if new.board and entries:
        message["lines"] = {
            "after": entries[0].number - 1,
            **lines(table, entries, viewer)._asdict(),
        }
        if not any(entry.kind == Kind.TAKEN_BACK for entry in entries):
            events = [e for turn in standing_turns(entries) for e in turn_events(table, turn)]
            message["events"] = encode_events(events) if events else None
    return message


def past_moment(table: Table, turns: list[Entry], ply: int) -> dict[str, Any]:
    """The board after `ply` turns, with what is needed to play the last of them out."""
    position, events = moment(table, turns, ply)
    earlier = moment(table, turns, max(0, ply - 1))[0]
    return {
        "board": fragments(position.scene(), events),
        "before": fragments(earlier.scene()),
        "events": encode_events(events),
        "status": _past_status(table, ply, events),
    }


def _menu(shown: Frame) -> str | None:
    return encode_menu(shown.to_play.menu(shown.state["seat"])) if shown.to_play else None


def _past_status(table: Table, ply: int, events: Sequence[Event]) -> str:
    if not events:
        return _("The start of the game")
    where = _("Move %(number)d of %(total)d") % {"number": ply, "total": table.ply}
    return f"{where} · {words(events[-1].phrase)}"


def _changed(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in after.items() if key not in before or before[key] != value}
