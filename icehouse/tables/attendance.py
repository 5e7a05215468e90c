"""Which open tables still have their players, so that nobody sits down opposite an empty chair."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from icehouse.lib.topics import LOBBY
from icehouse.tables.models import Seat, Table
from icehouse.tables.selectors import people_at

#: A page with no socket shows that its player waits by asking again. That is noted this often.
NOTED_EVERY = timedelta(seconds=20)
#: Someone may still be looking at a game that ended within this time.
_LINGERING = timedelta(hours=1)
#: A stored clock begins with its control, whose third part is `per_move`.
_IS_SLOW = Q(stored_clock__0__2=True)


def attended(tables: QuerySet[Table], within: timedelta) -> QuerySet[Table]:
    """Those whose players have all been at some table lately, from which they can be called.

    A program may wait in the lobby instead, and nobody need wait for a game over days.
    """
    now = timezone.now()
    about = Seat.objects.filter(
        Q(ended_at=None) | Q(ended_at__gt=now - _LINGERING),
        Q(is_here=True) | Q(seen_at__gt=now - within),
        person=OuterRef("person"),
    )
    seated = Seat.objects.filter(table=OuterRef("pk"), bot="")
    gone = seated.exclude(Exists(about)).exclude(person__in=people_at(LOBBY))
    return tables.filter(_IS_SLOW | ~Exists(gone))
