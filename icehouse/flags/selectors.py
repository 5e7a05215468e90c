"""The games that a sign looks at. Results leave out forfeits, one device and games against bots."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from icehouse.flags.signs import WINDOW, Sign
from icehouse.rivals.models import Result

#: An older game counts towards no flag.
LOOK_BACK = timedelta(days=90)
#: A stored clock begins with its control, whose third part is `per_move`.
_IS_LIVE = Q(table__stored_clock__0__2=False)


def latest_games(person_id: int, sign: Sign, until: datetime) -> dict[str, int]:
    """The person's seat at each table, the oldest first."""
    results = _results(person_id, sign, until - LOOK_BACK).filter(ended_at__lte=until)
    latest = results.order_by("-ended_at").values_list("table_id", "seat").distinct()[:WINDOW]
    return dict(reversed(list(latest)))


def games_since(person_id: int, sign: Sign, since: datetime) -> set[str]:
    return set(_results(person_id, sign, since).values_list("table_id", flat=True))


def _results(person_id: int, sign: Sign, since: datetime) -> QuerySet[Result]:
    return Result.objects.filter(
        _IS_LIVE if sign.is_about_time else Q(table__rated=True),
        person=person_id,
        opponent__isnull=False,
        ended_at__gte=since,
        table__annulled=False,
    )
