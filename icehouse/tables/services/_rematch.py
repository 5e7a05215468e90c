"""The next game of a set."""

from typing import TypeVar

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict
from icehouse.people.models import Person
from icehouse.people.sanctions import at_a_table, hindrance
from icehouse.tables.matches import match_winners, set_tally
from icehouse.tables.models import Status
from icehouse.tables.payloads import (
    Rematch,
)
from icehouse.tables.selectors import beginning
from icehouse.tables.services import _seats
from icehouse.tables.services._change import TableChange

_T = TypeVar("_T")


def rematch(change: TableChange) -> None:
    """The same table again, with everyone one seat along, so that another player starts."""
    old = change.table
    steps = (
        1 if old.status == Status.OVER else 0
    )  # A game that was called off is simply begun again.
    is_decided = match_winners(old) is not None
    new = _seats.lay_table(
        old.host_id,
        *beginning(old),
        old.clock.control if old.clock else None,
        listed=old.listed,
        set_number=1 if is_decided else old.set_number + steps,
        match_games=old.match_games,
        match_by=old.match_by,
        leaving_loses_match=is_decided or old.leaving_loses_match,
        rated=old.rated,
        one_device=old.one_device,
        chat=old.chat,
        spectators_chat=old.spectators_chat,
        tally=[] if is_decided else _rotated(set_tally(old), steps),
    )
    seats = list(old.seating.values())
    for number, seat in enumerate(_rotated(seats, steps), 1):
        if seat.person is None:
            _seats.seat_bot(new, number, seat.bot)
        elif not _may_sit(seat.person, old.rated):
            raise Conflict(_("One of the players cannot play again."))
        else:
            _seats.seat_person(new, number, seat.person)
    _seats.start_if_full(new)
    new.save()
    old.rematch = new.table
    change.log(Rematch(new.table.id))


def _may_sit(person: Person, rated: bool) -> bool:
    is_welcome = not person.is_blocked and (person.is_active or person.is_placeholder)
    return is_welcome and not hindrance(person, *at_a_table(rated=rated))


def _rotated(by_seat: list[_T], steps: int) -> list[_T]:
    return by_seat[steps:] + by_seat[:steps]
