"""Laying a table and filling its seats, for the services that do so."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games import Position, Turn
from games.bots import LEVELS
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.clock import Clock, TimeControl
from icehouse.tables.models import Kind, Seat, Status, Table
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def lay_table(
    host_id: int,
    start: Position,
    opening: Sequence[Turn],
    control: TimeControl | None,
    **fields: Any,
) -> TableChange:
    """A new table with every seat free."""
    now = timezone.now()
    table = Table.objects.create(
        game=start.game.key,
        host_id=host_id,
        stored_position=start.dump(),
        stored_clock=control and Clock.set(control, start.seats),
        opening=len(opening),
        created_at=now,
        waiting_since=now,
        **fields,
    )
    table.seating = {}
    change = TableChange(table)
    change.log(Kind.CREATED, position=table.stored_position).person_id = host_id
    for turn in opening:
        _progress.log_turn(change, turn, opening=True)
        _progress.next_turn(change)
    return change


def seat_person(change: TableChange, number: int, person: Person) -> None:
    _fill(change, Seat(number=number, person=person, name=person.name))
    change.log(Kind.JOINED, number, person)


def seat_bot(change: TableChange, number: int, level: str) -> None:
    if level not in LEVELS:
        levels = ", ".join(LEVELS)
        raise Invalid(_("A bot's level must be one of: %(levels)s.") % {"levels": levels})
    _fill(change, Seat(number=number, bot=level))
    change.log(Kind.JOINED, number, bot=level)


def vacate(change: TableChange, seat: Seat, how: Kind) -> None:
    table = change.table
    if not policy.may_reseat(table):
        raise Conflict(_("Seats cannot change after the first move."))
    change.log(how, seat.number, seat.person)
    del table.seating[seat.number]
    seat.delete()
    table.status, table.waiting_since, table.offers = Status.OPEN, change.now, {}
    table.edition += 1


def start_if_full(change: TableChange) -> None:
    if not change.table.free_seats:
        _progress.start(change)


def _fill(change: TableChange, seat: Seat) -> None:
    table = change.table
    if seat.number not in table.free_seats:
        raise Invalid(_("There is no free seat %(seat)d at this table.") % {"seat": seat.number})
    seat.table_id, seat.seen_at = table.id, change.now
    seat.save()
    table.seating[seat.number] = seat
    table.waiting_since = change.now
