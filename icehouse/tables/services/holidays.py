"""Holidays, which stop a person's clocks and deadlines at the tables that allow it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.lib.refusals import Invalid
from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.models import Holiday
from icehouse.tables.payloads import OnHoliday
from icehouse.tables.selectors import holiday_days_left, holiday_end
from icehouse.tables.services import _progress
from icehouse.tables.services._gate import change_table


def begin(person: Person, days: int) -> None:
    """From now. For someone who is on holiday already, nothing changes."""
    with transaction.atomic():
        lock_person(person)
        if not holiday_end(person):
            if days < 1:
                raise Invalid(_("A holiday lasts at least a day."))
            if days > (left := holiday_days_left(person)):
                message = ngettext(
                    "You have %(count)d day of holiday left.",
                    "You have %(count)d days of holiday left.",
                    left,
                )
                raise Invalid(message % {"count": left})
            now = timezone.now()
            Holiday.objects.create(person=person, start=now, end=now + timedelta(days))
    tell_tables(person)


def end(person: Person) -> None:
    """Come back early. The days not begun can be taken later."""
    now = timezone.now()
    person.holidays.filter(start__lte=now, end__gt=now).update(end=now)
    tell_tables(person)


def tell_tables(person: Person) -> None:
    until = holiday_end(person)
    seated = person.seats.filter(ended_at=None).values_list("table_id", flat=True)
    for table_id in [*seated, *person.reservations.values_list("table_id", flat=True)]:
        with change_table(table_id) as change:
            table = change.table
            seat = table.seat_of(person.pk) or table.reservation_of(person.pk)
            if not seat or table.has_ended or not table.allows.holidays:
                continue
            if policy.holiday_end(table, seat.number, change.now) != until:
                seat.holiday_until = until or change.now
                seat.save(update_fields=["holiday_until"])
                change.log(OnHoliday(until.isoformat() if until else None), seat.number, person)
                _progress.run_clock(change)
