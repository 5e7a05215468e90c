"""Whether two people know each other. Only then may one's challenge ring the other's phone."""

from icehouse.people.models import Person
from icehouse.tables.models import Seat, Table
from icehouse.tables.selectors import PLAYED


def are_acquainted(one: int, other: int) -> bool:
    return _have_played(one, other) or _share_a_club(one, other)


def _have_played(one: int, other: int) -> bool:
    mine, theirs = (Seat.objects.filter(person=each).values("table_id") for each in (one, other))
    return Table.objects.filter(PLAYED, pk__in=mine.filter(table__in=theirs)).exists()


def _share_a_club(one: int, other: int) -> bool:
    """An open one, from which neither was removed. Clubs are a layer above, so it is by lookups."""
    mine, theirs = (
        Person.objects.filter(
            pk=each, memberships__removed_under=None, memberships__club__is_closed=False
        ).values("memberships__club")
        for each in (one, other)
    )
    return mine.intersection(theirs).exists()
