"""Earlier turns of a game, for a page that looks back while it goes on."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import Event, recaps
from icehouse.board import encode_events, fragments
from icehouse.tables.models import Entry, Table
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.presenters.move_list import turn_events
from icehouse.tables.selectors import moment


def past_moment(table: Table, turns: list[Entry], ply: int, *, whole_round: bool) -> dict[str, Any]:
    """The board after `ply` turns, with what is needed to play the last of them out."""
    position, events = moment(table, turns, ply)
    first = _round_start(table, turns, ply) if whole_round else max(0, ply - 1)
    told = [event for turn in turns[first:ply] for event in turn_events(table, turn)]
    latest_first = (turn_events(table, turn) for turn in reversed(turns[:ply]))
    recap = recaps.recap(position, recaps.earlier_events(table.rules, latest_first) + events)
    return {
        "board": fragments(position.scene(), recap.events),
        "before": fragments(moment(table, turns, first)[0].scene()),
        "events": encode_events(map(table.rules.in_brief, told), seat_names(table)),
        "status": _status(table, ply, events),
    }


def _round_start(table: Table, turns: list[Entry], ply: int) -> int:
    """How many turns stood before the latest round in which there is something to tell."""
    eventful = (n for n in reversed(range(ply)) if len(turn_events(table, turns[n])) > 1)
    first = next(eventful, max(0, ply - 1))
    number = moment(table, turns, first)[0].round
    while first and number is not None and moment(table, turns, first - 1)[0].round == number:
        first -= 1
    return first


def _status(table: Table, ply: int, events: Sequence[Event]) -> str:
    if not events:
        return _("The start of the game")
    where = _("Move %(number)d of %(total)d") % {"number": ply, "total": table.ply}
    return f"{where} · {seat_names(table).say(table.rules.in_brief(events[-1]).phrase)}"
