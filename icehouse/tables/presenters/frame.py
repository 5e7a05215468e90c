"""All that one viewer's page shows around the board at one moment."""

from typing import Any, Literal, NamedTuple

from django.utils.safestring import SafeString

from games import Menu, Position
from games.scene import Sketch
from icehouse.board import encode_sketches, order_sketches
from icehouse.board.names import addressed, with_names
from icehouse.tables import coaching
from icehouse.tables.models import Table
from icehouse.tables.presenters import regions
from icehouse.tables.presenters.labels import Names, page_title, seat_names
from icehouse.tables.presenters.offers import banners
from icehouse.tables.visibility import Viewer, acting_seat, sealed_move

Stage = Literal["waiting", "play", "closed"]


class Choosing(NamedTuple):
    """Stands for a seat's menu, which is large. Out of turn, it is the menu for a premove."""

    position: Position
    seat: int
    names: Names
    at_one_device: bool

    @property
    def is_provisional(self) -> bool:
        return self.seat not in self.position.awaited

    def menu(self) -> Menu | None:
        position, seat, names, at_one_device = self
        if self.is_provisional:
            return position.provisional_menu(seat)
        menu = with_names(position.menu(seat), names)
        # Where turns do not simply alternate, those around one device cannot tell whose it is.
        is_unclear = at_one_device and not position.game.alternating
        return addressed(menu, names(seat)) if is_unclear else menu


class Frame(NamedTuple):
    """Its mappings are flat, so that a socket can be sent only the keys that changed."""

    state: dict[str, Any]
    regions: dict[str, SafeString]
    choosing: Choosing | None = None


def stage(table: Table) -> Stage:
    if len(table.seating) == table.position.seats:
        return "play"
    return "closed" if table.has_ended else "waiting"


def menu_for(table: Table, viewer: Viewer) -> Menu | None:
    """What the viewer may play now."""
    seat = acting_seat(table, viewer)
    offered = choosing(table, seat) if seat in table.waiting else None
    return offered.menu() if offered else None


def own_order(table: Table, viewer: Viewer) -> tuple[Sketch, ...]:
    """The viewer's sealed move, as a preview."""
    if not (viewer.seat and (move := sealed_move(table, viewer))):
        return ()
    position = table.position
    menu = position.fixed_menu(viewer.seat) if position.fixed_seats else position.menu(viewer.seat)
    return order_sketches(menu, move) if menu else ()


def frame(table: Table, viewer: Viewer) -> Frame:
    shown = banners(table, viewer)
    state: dict[str, Any] = {
        # When `layout` changes the page fetches itself anew; when `edition` does, its two lists.
        "layout": _layout(table, viewer),
        "edition": f"{table.edition}/{table.has_ended and bool(viewer.seat)}",
        "title": page_title(table),
        "question": next((banner.text for banner in shown if banner.is_question), ""),
        "revision": table.revision,
        "log": table.log_length,
        **own_state(table, viewer),
    }
    if stage(table) != "play":
        return Frame(state, regions.waiting_regions(table, viewer, shown))
    state |= turn_state(table) | {"over": table.has_ended, "rematch": table.rematch_id}
    return Frame(state, regions.play_regions(table, viewer, shown), choosing(table, state["seat"]))


def turn_state(table: Table) -> dict[str, Any]:
    """What a move can change of every viewer's state."""
    return {
        "revision": table.revision,
        "log": table.log_length,
        "turn": table.turn,
        "ply": table.ply,
        "waiting": table.waiting,
        "sealing": table.position.is_simultaneous,
        "fixed": bool(table.position.fixed_seats),
    }


def own_state(table: Table, viewer: Viewer) -> dict[str, Any]:
    """What it can change of one viewer's."""
    order = own_order(table, viewer)
    return {
        "seat": acting_seat(table, viewer),
        "status": regions.status_line(table, viewer),
        "order": encode_sketches(order) if order else None,
        "threats": coaching.threats(table, viewer),
    }


def times(table: Table, now: int) -> dict[str, Any]:
    """The clocks at `now`, and the time left for a first move.

    The browser counts down from these, whatever its own time of day.
    """
    face = None
    if clock := table.clock:
        face = {"left": clock.read(now), "running": clock.running, "full": clock.control.initial}
    return {"clock": face, "forfeit": table.forfeit_at and table.forfeit_at - now}


def choosing(table: Table, seat: int | None) -> Choosing | None:
    if seat not in table.waiting and not table.allows.premoves:
        return None
    has_sealed = seat in table.position.awaited and seat not in table.waiting
    if has_sealed or not (seat and table.waiting):
        return None
    return Choosing(table.position, seat, seat_names(table), table.one_device)


def _layout(table: Table, viewer: Viewer) -> str:
    now = stage(table)
    invite = table.invite_number if viewer.is_host and now == "waiting" else ""
    role = f"{viewer.seat}/{viewer.is_host}/{viewer.is_challenged}"
    return f"{now}/{table.position.seats}/{role}/{invite}"
