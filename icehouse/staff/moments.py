"""The board just after one entry of a log, as one seat saw it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import Event, Position
from icehouse.board import BoardView, diagram, order_sketches
from icehouse.lib.i18n import words
from icehouse.staff.timeline import reseat
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.payloads import Created, Played, Sealed, Started
from icehouse.tables.selectors import turns_in_force


class SeatThen(NamedTuple):
    number: int
    name: str
    note: str
    stash: str


class Moment(NamedTuple):
    board: str
    caption: str
    seats: list[SeatThen]


def moment_after(table: Table, log: Sequence[Entry], number: int, eyes: int | None) -> Moment:
    """The table as it was after an entry. `log` is the visible one, so no secret is drawn.

    `eyes` is the seat that looks, or `None` for a spectator.
    """
    past = [entry for entry in log if entry.number <= number]
    position, events = _position(table, past)
    turn = next((entry.turn for entry in log if entry.number > number), table.turn)
    sealed = _sealed(past, position, turn)
    own = sealed.get(eyes) if eyes else None
    menu = (position.fixed_menu(eyes) or position.menu(eyes)) if eyes and own else None
    order = order_sketches(menu, own) if menu and own else ()
    scene = position.scene()
    board = diagram(
        scene,
        *order,
        facing=position.facing(eyes) if eyes and eyes <= position.seats else 0,
        label=_("The board after entry %(number)d") % {"number": number},
        events=() if order else events,
        preview=True,
    )
    names: dict[int, str] = {}
    for entry in past:
        names = reseat(table, names, entry)

    def note(seat: int) -> str:
        if seat not in names:
            return _("Free seat")
        if seat in position.left:
            return _("Has left")
        if seat == eyes and own:
            return _("Sealed: %(move)s") % {"move": own}
        if seat in sealed and not (position.fixed_seats and seat in position.awaited):
            return _("Has sealed a move")
        return _("To move") if seat in position.awaited and len(names) == position.seats else ""

    view = BoardView(scene)
    seats = [
        SeatThen(seat, names.get(seat, ""), note(seat), view.stash(seat))
        for seat in range(1, position.seats + 1)
    ]
    return Moment(board, words(scene.caption) if scene.caption else "", seats)


def _position(table: Table, past: Sequence[Entry]) -> tuple[Position, tuple[Event, ...]]:
    if turns := turns_in_force(past):
        played = turns[-1].read(Played)
        return Position.load(table.rules, played.position), tuple(map(Event.load, played.events))
    starts = [entry.payload for entry in past if isinstance(entry.payload, Created | Started)]
    return Position.load(table.rules, starts[-1].position), ()


def _sealed(past: Sequence[Entry], position: Position, turn: int) -> dict[int | None, str | None]:
    """The seats with a move fixed, or sealed in `turn`, and the move unless it is secret."""
    sealed: dict[int | None, str | None] = {}
    for entry in past:
        if entry.kind == Kind.SEALED and (entry.turn == turn or position.fixed_seats):
            sealed[entry.seat] = entry.payload.move if isinstance(entry.payload, Sealed) else None
        elif entry.kind == Kind.UNSEALED:
            sealed.pop(entry.seat, None)
    sealing = set(position.fixed_seats or position.awaited) - position.left
    return {seat: move for seat, move in sealed.items() if seat in sealing}
