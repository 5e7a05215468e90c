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
from icehouse.tables.presenters.labels import Names, page_title, seat_names
from icehouse.tables.presenters.move_list import story
from icehouse.tables.presenters.offers import banners
from icehouse.tables.visibility import Viewer, acting_seat, sealed_move

Stage = Literal["waiting", "play", "closed"]


class Choosing(NamedTuple):
    """Stands for a seat's menu, which is large. Out of turn, it is the menu for a premove."""

    position: Position
    seat: int

    @property
    def is_provisional(self) -> bool:
        return self.seat not in self.position.awaited

    def menu(self) -> Menu | None:
        position, seat = self
        return position.provisional_menu(seat) if self.is_provisional else position.menu(seat)


class Frame(NamedTuple):
    """Its mappings are flat, so that a socket can be sent only the keys that changed."""

    state: dict[str, Any]
    regions: dict[str, SafeString]
    board: dict[str, str]
    choosing: Choosing | None = None
    position: Position | None = None


def stage(table: Table) -> Stage:
    if len(table.seating) == table.position.seats:
        return "play"
    return "closed" if table.has_ended else "waiting"


def menu_for(table: Table, viewer: Viewer) -> Menu | None:
    """What the viewer may play now."""
    seat = acting_seat(table, viewer)
    return table.position.menu(seat) if seat and seat in table.waiting else None


def own_order(table: Table, viewer: Viewer) -> tuple[Sketch, ...]:
    """The viewer's sealed move, as a preview."""
    if not (viewer.seat and (move := sealed_move(table, viewer))):
        return ()
    position = table.position
    menu = position.fixed_menu(viewer.seat) if position.fixed_seats else position.menu(viewer.seat)
    return order_sketches(menu, move) if menu else ()


def frame(table: Table, viewer: Viewer) -> Frame:
    seat, shown = acting_seat(table, viewer), banners(table, viewer)
    state: dict[str, Any] = {
        "revision": table.revision,
        # When `layout` changes the page fetches itself anew; when `edition` does, its two lists.
        "layout": _layout(table, viewer),
        "edition": f"{table.edition}/{table.has_ended and bool(viewer.seat)}",
        "log": table.log_length,
        "title": page_title(table),
        "seat": seat,
        "status": regions.status_line(table, viewer),
        "question": next((banner.text for banner in shown if banner.is_question), ""),
    }
    if stage(table) != "play":
        return Frame(state, regions.waiting_regions(table, viewer, shown), {})
    choosing = _choosing(table, seat)
    state |= {
        "turn": table.turn,
        "ply": table.ply,
        "waiting": table.waiting,
        "over": table.has_ended,
        "rematch": table.rematch_id,
        "sealing": table.position.is_simultaneous,
        "order": encode_sketches(own_order(table, viewer)),
        "fixed": bool(table.position.fixed_seats),
    }
    board, told = _common(
        table.position, table.events, table.ply, seat_names(table), get_language()
    )
    parts = regions.play_regions(table, viewer, shown) | {"story": told}
    return Frame(state, parts, board, choosing, table.position)


def times(table: Table, now: int) -> dict[str, Any]:
    """The clocks at `now`, and the time left for a first move.

    The browser counts down from these, whatever its own time of day.
    """
    face = None
    if clock := table.clock:
        face = {"left": clock.read(now), "running": clock.running, "full": clock.control.initial}
    return {"clock": face, "forfeit": table.forfeit_at and table.forfeit_at - now}


def _choosing(table: Table, seat: int | None) -> Choosing | None:
    if seat not in table.waiting and not table.allows.premoves:
        return None
    has_sealed = seat in table.position.awaited and seat not in table.waiting
    return Choosing(table.position, seat) if seat and table.waiting and not has_sealed else None


def _layout(table: Table, viewer: Viewer) -> str:
    now = stage(table)
    invite = table.invite_number if viewer.is_host and now == "waiting" else ""
    role = f"{viewer.seat}/{viewer.is_host}/{viewer.is_challenged}"
    return f"{now}/{table.position.seats}/{role}/{invite}"


@lru_cache(maxsize=32)
def _common(
    position: Position, events: tuple[Event, ...], ply: int, names: Names, language: str
) -> tuple[dict[str, str], SafeString]:
    """What is the same for every viewer, drawn once for all of them."""
    return fragments(position.scene(), events), story(ply, events, names)
