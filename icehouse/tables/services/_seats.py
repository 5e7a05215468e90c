"""Laying a table and filling its seats, for the services that do so."""

from collections.abc import Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games import Position, Turn
from games.bots import LEVELS
from icehouse.people.models import Person
from icehouse.refusals import Conflict, Invalid
from icehouse.tables import etiquette
from icehouse.tables.clock import Clock, TimeControl
from icehouse.tables.models import Kind, Seat, Status, Table
from icehouse.tables.services import _progress
from icehouse.tables.services._sitting import Sitting


def lay_table(
    host_id: int,
    start: Position,
    opening: Sequence[Turn],
    control: TimeControl | None,
    **fields: Any,
) -> Sitting:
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
    sitting = Sitting(table)
    sitting.log(Kind.CREATED, position=table.stored_position).person_id = host_id
    for turn in opening:
        _progress.log_turn(sitting, turn, opening=True)
        _progress.next_turn(sitting)
    return sitting


def seat_person(sitting: Sitting, number: int, person: Person) -> None:
    _fill(sitting, Seat(number=number, person=person, name=person.name))
    sitting.log(Kind.JOINED, number, person)


def seat_bot(sitting: Sitting, number: int, level: str) -> None:
    if level not in LEVELS:
        levels = ", ".join(LEVELS)
        raise Invalid(_("A bot's level must be one of: %(levels)s.") % {"levels": levels})
    _fill(sitting, Seat(number=number, bot=level))
    sitting.log(Kind.JOINED, number, bot=level)


def vacate(sitting: Sitting, seat: Seat, how: Kind) -> None:
    table = sitting.table
    if not etiquette.may_reseat(table):
        raise Conflict(_("Seats cannot change after the first move."))
    sitting.log(how, seat.number, seat.person)
    del table.seating[seat.number]
    seat.delete()
    table.status, table.waiting_since, table.offers = Status.OPEN, sitting.now, {}
    table.edition += 1


def start_if_full(sitting: Sitting) -> None:
    if not sitting.table.free_seats:
        _progress.start(sitting)


def _fill(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    if seat.number not in table.free_seats:
        raise Invalid(_("There is no free seat %(seat)d at this table.") % {"seat": seat.number})
    seat.table_id, seat.seen_at = table.id, sitting.now
    seat.save()
    table.seating[seat.number] = seat
    table.waiting_since = sitting.now
