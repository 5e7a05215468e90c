"""Keeping seats for people who have been challenged."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Invalid
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Reservation
from icehouse.tables.payloads import Challenged, TurnedDown
from icehouse.tables.selectors import holiday_end
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


def reserve(change: TableChange, people: Sequence[Person]) -> None:
    table = change.table
    if len({table.host_id, *(person.pk for person in people)}) <= len(people):
        raise Invalid(_("Challenge other people than yourself, and each of them once."))
    if len(people) > len(table.free_seats):
        raise Invalid(_("This table has too few seats for all those people."))
    for number, person in zip(table.free_seats, people, strict=False):
        away = holiday_end(person) if table.allows.holidays else None
        table.reserved[number] = Reservation.objects.create(
            table=table, number=number, person=person, holiday_until=away
        )
        change.log(Challenged(), number, person)


def turn_down(change: TableChange, kept: Reservation) -> None:
    change.log(TurnedDown(), kept.number, kept.person)
    change.table.reserved.pop(kept.number).delete()
    close_if_nobody_comes(change)


def close_if_nobody_comes(change: TableChange) -> None:
    table = change.table
    guests = [
        seat for seat in table.seating.values() if seat.person_id not in (None, table.host_id)
    ]
    if table.is_challenge and not (guests or table.reserved):
        _progress.stop(change, Ending.DECLINED)
