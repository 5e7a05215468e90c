"""The overview's figures. The database groups the tables, so no row of one is ever loaded."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, DateField, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

import games
from icehouse.staff.filters import stuck
from icehouse.tables.models import Status, Table

#: The chart of games a day goes back no further, even over all time.
MOST_DAYS_CHARTED = 365


@dataclass
class Figures:
    """One game's figures, for the tables created in a period. `now` is by status, of any age."""

    key: str
    title: str
    by_day: dict[date, int]
    now: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    #: Finished games by their number of turns.
    lengths: Counter[int] = field(default_factory=Counter)
    #: By the number of seats, each seat's wins. A shared win is split, and a draw is nobody's.
    wins: dict[int, dict[int, float]] = field(default_factory=dict)


def needing_attention() -> dict[str, int]:
    return {
        "reported": Table.objects.filter(reported=True).count(),
        "stuck": Table.objects.filter(stuck()).count(),
    }


def by_game(days: int | None) -> list[Figures]:
    """Every game's figures over the last `days`, today included, or over all time."""
    today = timezone.now().date()
    charted = [today - timedelta(back) for back in reversed(range(days or MOST_DAYS_CHARTED))]
    figures = {
        game.key: Figures(game.key, game.title, dict.fromkeys(charted, 0))
        for game in games.all_games()
    }
    tables = Table.objects.all()
    recent = tables.filter(created_at__gte=datetime.combine(charted[0], time.min, UTC))
    _count_live(figures, tables)
    _count_days(figures, recent)
    _count_results(figures, recent if days else tables)
    return list(figures.values())


def _count_live(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    live = tables.filter(status__in=[Status.OPEN, Status.PLAYING])
    for game, status, count in live.values_list("game", "status").annotate(count=Count("*")):
        if game in figures:
            figures[game].now[status] = count


def _count_days(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    # A cast gives the day in UTC. On SQLite, TruncDate would call Python for every row.
    days = tables.filter(game__in=figures).values_list("game", Cast("created_at", DateField()))
    for game, day, count in days.annotate(count=Count("*")):
        figures[game].by_day[day] = count


def _count_results(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    groups = tables.values_list(
        "game", "status", "ending", "ply", "winners", "stored_position__seats"
    ).annotate(count=Count("*"))
    for key, status, ending, ply, winners, seats, count in groups:
        if not ending or not (game := figures.get(key)):
            continue
        game.endings[ending] += count
        if status == Status.OVER:
            game.lengths[ply] += count
            for seat in winners if seats else ():
                game.wins.setdefault(seats, defaultdict(float))[seat] += count / len(winners)
