"""The next game of a set."""

from typing import TypeVar

from django.utils.translation import gettext as _

from games import Turn
from icehouse.lib.refusals import Conflict
from icehouse.tables.models import Kind, Status
from icehouse.tables.selectors import moment, read_turns, set_tally
from icehouse.tables.services import _seats
from icehouse.tables.services._change import TableChange

_T = TypeVar("_T")


def rematch(change: TableChange) -> None:
    """The same table again, with everyone one seat along, so that another player starts."""
    old = change.table
    played = read_turns(old)
    position = start = moment(old, played, 0)[0]
    opening: list[Turn] = []
    for entry in played[: old.opening]:
        opening.append(position.repeat(entry.data["moves"]))
        position = opening[-1].position
    new = _seats.lay_table(
        old.host_id,
        start,
        opening,
        old.clock.control if old.clock else None,
        listed=old.listed,
        set_number=old.set_number + (old.status == Status.OVER),
        tally=_rotated(set_tally(old)),
    )
    for number, seat in enumerate(_rotated([old.seating[n] for n in sorted(old.seating)]), 1):
        if seat.person is None:
            _seats.seat_bot(new, number, seat.bot)
        elif seat.person.is_blocked or not seat.person.is_active:
            raise Conflict(_("One of the players cannot play again."))
        else:
            _seats.seat_person(new, number, seat.person)
    _seats.start_if_full(new)
    new.save()
    old.rematch = new.table
    change.log(Kind.REMATCH, table=new.table.id)


def _rotated(by_seat: list[_T]) -> list[_T]:
    return by_seat[1:] + by_seat[:1]
