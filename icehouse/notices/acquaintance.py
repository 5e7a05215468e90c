"""Whether two people know each other. Only then may one's challenge ring the other's phone."""

from collections.abc import Callable

from icehouse.tables.models import Seat, Table
from icehouse.tables.selectors import PLAYED

#: Further ways of knowing someone, such as a club. Each takes two people's ids.
ties: list[Callable[[int, int], bool]] = []


def are_acquainted(one: int, other: int) -> bool:
    mine, theirs = (Seat.objects.filter(person=each).values("table_id") for each in (one, other))
    played = Table.objects.filter(PLAYED, pk__in=mine.filter(table__in=theirs))
    return played.exists() or any(tie(one, other) for tie in ties)
