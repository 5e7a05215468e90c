"""Giving a seat to the same player in another browser."""

from django.db.models import Q
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict
from icehouse.people.models import Person
from icehouse.tables.models import Kind, Seat, Table
from icehouse.tables.payloads import (
    HandedOver,
)
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def require_allowed(table: Table) -> None:
    if not table.allows.handovers:
        raise Conflict(_("No seat changes hands in a rated game."))


def grant(change: TableChange, number: int, person_id: int) -> None:
    """Carry out a request that the other players have approved."""
    require_allowed(change.table)
    seat = change.table.seating[number]
    if seat.is_here:
        raise Conflict(_("That seat's player is back, so it cannot be handed over."))
    asker = Person.objects.get(pk=person_id)
    if not (person := asker.heir or asker).is_active or person.is_blocked:
        raise Conflict(_("That offer no longer stands."))
    hand_over(change, seat, person)


def hand_over(change: TableChange, seat: Seat, person: Person) -> None:
    """Whoever had the seat first can always get it back. Nobody inherits a secret or the chat."""
    table = change.table
    if table.seat_of(person.pk):
        raise Conflict(_("Nobody can have two seats at one table."))
    _progress.unseal(change, seat.number)
    if seat.number in table.position.fixed_seats:
        table.inherited = sorted({*table.inherited, seat.number})
    if table.host_id == seat.person_id:
        table.host_id = person.pk
    undo = seat.former_person_id == person.pk
    seat.former_person_id = None if undo else seat.former_person_id or seat.person_id
    seat.give_to(person)
    seat.seen_at, seat.holiday_until = change.now, None
    if patience := table.patience:
        table.stored_patience = patience.credit([seat.number], change.uptime.now)
    seat.since = _joined_at(table, person) if undo else table.log_length
    seat.save()
    change.log(HandedOver(undo), seat.number, person)
    _progress.run_clock(change)


def _joined_at(table: Table, person: Person) -> int:
    joined = table.log.filter(Q(person=person) | Q(person__heir=person), kind=Kind.JOINED).last()
    return joined.number if joined else table.log_length
