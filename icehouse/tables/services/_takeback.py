"""Undoing moves. The log keeps them, and gains an entry that says they no longer stand."""

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict
from icehouse.tables.models import Kind, Table
from icehouse.tables.selectors import moment, read_turns
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def ply_before_move(table: Table, seat: int) -> int:
    """How many turns stood before a seat's last move. Any reply goes with it."""
    for entry in reversed(read_turns(table)):
        if entry.seat == seat:
            return int(entry.data["ply"]) - 1
    raise Conflict(_("You have no move to take back."))


def take_back(change: TableChange, ply: int) -> None:
    table = change.table
    turns = read_turns(table)
    change.log(Kind.TAKEN_BACK, ply=ply, undone=[entry.data["moves"] for entry in turns[ply:]])
    change.set_position(*moment(table, turns, ply))
    table.ply, table.last_moves = ply, turns[ply - 1].data["moves"] if ply else []
    table.edition += 1
    _progress.next_turn(change)
    _progress.run_clock(change)
