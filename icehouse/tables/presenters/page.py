"""The context of a table's whole page."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from icehouse.board import BoardView, Draft
from icehouse.tables import coaching, policy
from icehouse.tables.models import Table
from icehouse.tables.presenters import buttons, labels
from icehouse.tables.presenters.chat import latest_lines
from icehouse.tables.presenters.frame import Frame, frame, own_order, stage, times
from icehouse.tables.selectors import uptime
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
        "names": [labels.seat_name(table, seat) for seat in table.seating],
        "regions": shown.regions,
        "questions": buttons.questions(table, viewer),
        "start": {"state": shown.state},
    }
    if context["stage"] != "play":
        return context
    if table.clock or table.forfeit_at:
        context["start"] |= times(table, uptime().now)
    clock = context["start"].get("clock")
    acting, choosing = shown.state["seat"], shown.choosing
    bars = {seat: _bar(table, shown, seat, clock) for seat in table.seating}
    view = BoardView(
        table.position.scene(),
        facing=(table.position.facing(viewer.seat or 1) + 90 * turned) % 360,
        events=table.recap.events,
        seat=acting,
        menu=choosing.menu() if choosing else None,
        provisional=bool(choosing and choosing.is_provisional),
        sealing=shown.state["sealing"],
        draft=draft,
        order=own_order(table, viewer),
        fixed=shown.state["fixed"],
        status=shown.state["status"],
    )
    return context | {
        "view": view,
        "near_bar": bars.pop(acting or 1),
        "far_bars": list(bars.values()),
        "lines": latest_lines(table, viewer),
        "is_alone": viewer.holds_all or policy.plays_alone(table, viewer.seat),
        "is_coached": coaching.is_coached(table, viewer),
        "next_turned": (turned + 1) % 4,
    }


def _bar(table: Table, shown: Frame, seat: int, clock: dict[str, Any] | None) -> Bar:
    time = labels.time_text(clock["left"][seat - 1]) if clock else ""
    return Bar(seat, shown.regions[f"who-{seat}"], seat in table.waiting, time)
