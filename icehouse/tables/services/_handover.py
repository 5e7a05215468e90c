"""Giving a seat to the same player in another browser."""

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict
from icehouse.people.models import Person
from icehouse.tables.models import Kind, Seat
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def grant(change: TableChange, number: int, person_id: int) -> None:
    """Carry out a request that the other players have approved."""
    seat = change.table.seating[number]
    if seat.is_here:
        raise Conflict(_("That seat's player is back, so it cannot be handed over."))
    hand_over(change, seat, Person.objects.get(pk=person_id))


def hand_over(change: TableChange, seat: Seat, person: Person) -> None:
    """Whoever had the seat first can always get it back, and nobody inherits a sealed move."""
    table = change.table
    if table.seat_of(person.pk):
        raise Conflict(_("Nobody can have two seats at one table."))
    _progress.unseal(change, seat.number)
    if table.host_id == seat.person_id:
        table.host_id = person.pk
    undo = seat.former_person_id == person.pk
    seat.former_person_id = None if undo else seat.former_person_id or seat.person_id
    seat.person, seat.name, seat.seen_at = person, person.name, change.now
    seat.save()
    change.log(Kind.HANDED_OVER, seat.number, person, undo=undo)
