"""Whether two people know each other. Only then may one's challenge ring the other's phone."""

from collections.abc import Callable

from django.db.models import Q

from icehouse.tables.models import Ending, Seat, Status

#: Further ways of knowing someone, such as a club. Each takes two people's ids.
ties: list[Callable[[int, int], bool]] = []


def are_acquainted(one: int, other: int) -> bool:
    theirs = Seat.objects.filter(person=other).values("table_id")
    shared = Seat.objects.filter(person=one, table__in=theirs)
    begun = Q(table__turns__gt=0) | Q(table__status=Status.OVER, table__is_assigned=False)
    played = shared.filter(begun).exclude(table__ending__in=[Ending.FORFEIT, Ending.ABORTED])
    return played.exists() or any(tie(one, other) for tie in ties)
