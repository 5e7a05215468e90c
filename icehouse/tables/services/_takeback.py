"""Undoing moves. The log keeps them, and gains an entry that says they no longer stand."""

from django.utils.translation import gettext as _

from games import recaps
from icehouse.lib.refusals import Conflict
from icehouse.tables.clock import Clock
from icehouse.tables.models import Entry, Table
from icehouse.tables.payloads import (
    Played,
    TakenBack,
)
from icehouse.tables.selectors import moment, read_turns
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def ply_before_move(table: Table, seat: int) -> int:
    """How many turns stood before a seat's last move. Any reply goes with it."""
    moves = [entry for entry in read_turns(table) if entry.seat]
    own = moves if table.one_device else [entry for entry in moves if entry.seat == seat]
    if not own:
        raise Conflict(_("You have no move to take back."))
    return own[-1].read(Played).ply - 1


def take_back(change: TableChange, ply: int) -> None:
    table = change.table
    turns = read_turns(table)
    change.log(TakenBack(ply, [entry.read(Played).moves for entry in turns[ply:]]))
    change.set_position(*moment(table, turns, ply))
    standing = (moment(table, turns, number)[1] for number in range(ply, 0, -1))
    change.set_earlier(recaps.earlier_events(table.rules, standing))
    table.ply, table.last_moves = ply, turns[ply - 1].read(Played).moves if ply else []
    table.turns = sum(not entry.read(Played).cause for entry in turns[:ply])
    table.movers = sorted({entry.seat for entry in turns[:ply] if entry.seat})
    if clock := table.clock:
        table.stored_clock = _wound_back(change, clock, turns[ply:])
    change.redraw()
    _progress.next_turn(change)
    _progress.run_clock(change)


def _wound_back(change: TableChange, clock: Clock, undone: list[Entry]) -> Clock:
    """Time that was spent stays spent, unless the game is back before the clocks began."""
    if not change.table.is_under_way:
        return Clock.set(clock.control, change.table.position.seats)
    return clock.uncredit((entry.seat for entry in undone if entry.seat), change.uptime.now)
