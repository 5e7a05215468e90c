"""The context of a table's whole page."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from icehouse.board import BoardView, Draft
from icehouse.tables.clock import DAY, SECOND
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.frame import Frame, clock_state, frame, menu_for, own_order, stage
from icehouse.tables.presenters.lines import lines
from icehouse.tables.selectors import read_log, uptime
from icehouse.tables.visibility import Viewer


class Bar(NamedTuple):
    """A seat's strip beside the board."""

    seat: int
    who: SafeString
    is_awaited: bool
    time: str


def page_context(table: Table, viewer: Viewer, draft: Draft, turned: int) -> dict[str, Any]:
    """`turned` is how many quarter turns the viewer has given the board."""
    shown = frame(table, viewer)
    context: dict[str, Any] = {
        "table": table,
        "viewer": viewer,
        "stage": stage(table),
        "terms": labels.terms(table),
        "names": [labels.seat_name(table, seat) for seat in sorted(table.seating)],
        "regions": shown.regions,
        "status": shown.state["status"],
        "start": {"state": shown.state},
    }
    if context["stage"] != "play":
        return context
    clock = context["start"]["clock"] = table.clock and clock_state(table, uptime().now)
    near = viewer.seat or 1
    bars = {seat: _bar(table, shown, seat, clock) for seat in sorted(table.seating)}
    view = BoardView(
        table.position.scene(),
        facing=(table.position.facing(near) + 90 * turned) % 360,
        events=table.events,
        seat=viewer.seat,
        menu=menu_for(table, viewer),
        sealing=shown.state["sealing"],
        draft=draft,
        standing=own_order(table, viewer),
        status=shown.state["status"],
    )
    return context | {
        "view": view,
        "near_bar": bars.pop(near),
        "far_bars": list(bars.values()),
        "lines": lines(table, read_log(table), viewer),
        "next_turned": (turned + 1) % 4,
    }


def time_text(milliseconds: int) -> str:
    """A clock's face. `clocks.js` writes it the same way."""
    if milliseconds > DAY:
        days = round(milliseconds / DAY)
        return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}
    minutes, seconds = divmod(max(0, milliseconds) // SECOND, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _bar(table: Table, shown: Frame, seat: int, clock: dict[str, Any] | None) -> Bar:
    time = time_text(clock["left"][seat - 1]) if clock else ""
    return Bar(seat, shown.regions[f"who-{seat}"], seat in table.waiting, time)
