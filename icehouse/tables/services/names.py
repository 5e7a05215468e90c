"""A person's name, at every table where it shows."""

from icehouse.guards import limits
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.models import Ending, Kind, Status
from icehouse.tables.selectors import table_ids_of
from icehouse.tables.services import _handover, _progress, _seats
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table


def choose(person: Person, name: str) -> None:
    """Someone asks for a name themselves. Only a change counts against their limit."""
    if name != person.name:
        limits.RENAMES.spend(person.pk)
        rename(person, name)


def rename(person: Person, name: str) -> None:
    """Change a name, which the caller has cleaned. A blank one shows as anonymous."""
    if name == person.name:
        return
    person.name = name
    person.save(update_fields=["name"])
    for table_id in table_ids_of(person):
        with change_table(table_id) as change:
            if seat := change.table.seat_of(person.pk):
                seat.name = name
                seat.save()
                change.table.edition += 1
                change.log(Kind.RENAMED, seat.number, person)


def carry_over(guest: Person, heir: Person) -> None:
    """A guest turns out to be `heir`, who gets their tables: all but those where both sit."""
    for table_id in table_ids_of(guest):
        with change_table(table_id) as change:
            table = change.table
            if (seat := table.seat_of(guest.pk)) and not table.seat_of(heir.pk):
                _handover.hand_over(change, seat, heir)
            elif table.host_id == guest.pk:
                table.host_id = heir.pk
                change.show()


def withdraw(person: Person) -> None:
    """For someone who deletes their identity: leave every game, and every name."""
    for table_id in table_ids_of(person):
        with change_table(table_id) as change:
            _leave(change, person)
    rename(person, "")


def _leave(change: TableChange, person: Person) -> None:
    table = change.table
    seat = table.seat_of(person.pk)
    if table.status == Status.OPEN:
        if seat and table.host_id != person.pk:
            _seats.vacate(change, seat, Kind.STOOD_UP)
        else:
            _progress.stop(change, Ending.CANCELLED)
    elif seat and policy.is_playing(table, seat.number):
        _progress.leave(change, [seat.number], Ending.RESIGNED)
