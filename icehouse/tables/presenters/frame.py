"""All that one viewer's page shows of a table at one moment."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games import Event, Menu, Position
from games.scene import Sketch
from icehouse.board import encode_sketches, fragments, order_sketches
from icehouse.tables.models import Table
from icehouse.tables.presenters import regions
from icehouse.tables.visibility import Viewer, sealed_move

Stage = Literal["waiting", "play", "closed"]


class Frame(NamedTuple):
    """Its mappings are flat, so that a socket can be sent only the keys that changed."""

    state: dict[str, Any]
    regions: dict[str, SafeString]
    board: dict[str, str]
    #: The position, if the viewer must move in it. It stands for their menu, which is large.
    to_play: Position | None = None


def stage(table: Table) -> Stage:
    if len(table.seating) == table.position.seats:
        return "play"
    return "closed" if table.has_ended else "waiting"


def menu_for(table: Table, viewer: Viewer) -> Menu | None:
    """What the viewer may pick now."""
    return (
        table.position.menu(viewer.seat) if viewer.seat in table.waiting and viewer.seat else None
    )


def own_order(table: Table, viewer: Viewer) -> tuple[Sketch, ...]:
    """The viewer's sealed move, as a preview."""
    if viewer.seat and (move := sealed_move(table, viewer)):
        return order_sketches(table.position.menu(viewer.seat), move)
    return ()


def frame(table: Table, viewer: Viewer) -> Frame:
    state: dict[str, Any] = {
        "revision": table.revision,
        # When `layout` changes the page fetches itself anew; when `edition` does, its two lists.
        "layout": _layout(table, viewer),
        "edition": f"{table.edition}/{table.has_ended and bool(viewer.seat)}",
        "log": table.log_length,
        "seat": viewer.seat,
        "status": regions.status_line(table, viewer),
    }
    if stage(table) != "play":
        return Frame(state, regions.waiting_regions(table, viewer), {})
    state |= {
        "turn": table.turn,
        "ply": table.ply,
        "waiting": table.waiting,
        "over": table.has_ended,
        "rematch": table.rematch_id,
        "sealing": table.position.is_simultaneous,
        "order": encode_sketches(own_order(table, viewer)),
    }
    board, story = _common(table.position, table.events, table.ply, get_language())
    to_play = table.position if viewer.seat in table.waiting else None
    return Frame(state, regions.play_regions(table, viewer) | {"story": story}, board, to_play)


def clock_state(table: Table, now: int) -> dict[str, Any] | None:
    """The clocks at `now`. The browser counts down from these, whatever its own time of day."""
    if (clock := table.clock) is None:
        return None
    return {"left": clock.read(now), "running": clock.running, "full": clock.control.initial}


def _layout(table: Table, viewer: Viewer) -> str:
    now = stage(table)
    invite = table.invite_number if viewer.is_host and now == "waiting" else ""
    return f"{now}/{table.position.seats}/{viewer.seat}/{viewer.is_host}/{invite}"


@lru_cache(maxsize=32)
def _common(
    position: Position, events: tuple[Event, ...], ply: int, language: str
) -> tuple[dict[str, str], SafeString]:
    """What is the same for every viewer, drawn once for all of them."""
    return fragments(position.scene(), events), regions.story(ply, events)
