"""The overview's figures. The database groups the tables, so no row of one is ever loaded."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from django.db.models import (
    Count,
    DateField,
    Exists,
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)
from django.db.models.functions import Cast, Coalesce
from django.utils import timezone

import games
from icehouse.cases.models import Case
from icehouse.people.models import Person
from icehouse.staff.filters import stuck
from icehouse.staff.labels import variant_of
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.selectors import PLAYED


class Setting(NamedTuple):
    """What games must share for their results to be counted together."""

    seats: int
    #: The value of each of the game's options.
    variant: tuple[str, ...]
    #: "people", "bots", or "mixed" for some of each.
    players: str


@dataclass
class Figures:
    """One game's figures, for the tables created in a period. `now` is by status, of any age."""

    key: str
    title: str
    by_day: Counter[date] = field(default_factory=Counter)
    now: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    #: Finished games by their number of turns.
    lengths: Counter[int] = field(default_factory=Counter)
    #: Each seat's wins. A shared win is split, and a draw is nobody's.
    wins: dict[Setting, dict[int, float]] = field(default_factory=dict)


class Traffic(NamedTuple):
    """How much the whole site was used in a period."""

    created: int
    played: int
    people: int


def needing_attention() -> dict[str, int]:
    return {
        "cases": Case.objects.waiting().count(),
        "stuck": Table.objects.filter(stuck()).count(),
    }


def first_day(days: int) -> date:
    """The first of the last `days`, today included."""
    return timezone.now().date() - timedelta(days - 1)


def traffic(since: date | None) -> Traffic:
    """The site's use since a day. A game counts, for all at it, if a move was made since."""
    played = _since("moved_at", since).filter(PLAYED)
    if 2 * (count := played.count()) > Table.objects.count():
        # Most seats count, so asking each person for one is quicker than reading them all.
        own = played.filter(seats__person=OuterRef("pk"), seats__is_program=False)
        people = Person.objects.filter(Exists(own))
    else:
        seats = Seat.objects.filter(table__in=played, is_program=False)
        people = Person.objects.filter(pk__in=seats.values("person"))
    selves = Count(Coalesce("heir", "pk", output_field=IntegerField()), distinct=True)
    found = people.filter(is_placeholder=False).aggregate(count=selves)
    return Traffic(_since("created_at", since).count(), count, found["count"])


def by_game(since: date | None) -> list[Figures]:
    """Every game's figures from a day on, or over all time."""
    figures = {game.key: Figures(game.key, game.title) for game in games.all_games()}
    tables = _since("created_at", since)
    _count_live(figures)
    _count_days(figures, tables)
    _count_endings(figures, tables)
    _count_wins(figures, tables)
    return list(figures.values())


def _since(column: str, day: date | None) -> QuerySet[Table]:
    if day is None:
        return Table.objects.all()
    return Table.objects.filter(**{f"{column}__gte": datetime.combine(day, time.min, UTC)})


def _count_live(figures: dict[str, Figures]) -> None:
    live = Table.objects.filter(status__in=[Status.OPEN, Status.PLAYING])
    for game, status, count in live.values_list("game", "status").annotate(count=Count("*")):
        if game in figures:
            figures[game].now[status] = count


def _count_days(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    # A cast gives the day in UTC. On SQLite, TruncDate would call Python for every row.
    days = tables.filter(game__in=figures).values_list("game", Cast("created_at", DateField()))
    for game, day, count in days.annotate(count=Count("*")):
        figures[game].by_day[day] = count


def _count_endings(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    groups = tables.values_list("game", "status", "ending", "turns").annotate(
        count=Count("*"), played=Count("pk", filter=PLAYED)
    )
    for key, status, ending, turns, count, played in groups:
        if ending and (game := figures.get(key)):
            game.endings[ending] += count
            if status == Status.OVER and played:
                game.lengths[turns] += played


def _count_wins(figures: dict[str, Figures], tables: QuerySet[Table]) -> None:
    """Count wins by seat, leaving out games from a given position or on one device."""
    bot_seats = Seat.objects.filter(~Q(bot="") | Q(is_program=True), table=OuterRef("pk"))
    groups = (
        tables.filter(PLAYED, opening=0, stored_start__isnull=True, one_device=False)
        .annotate(bots=Subquery(bot_seats.values_list(Func("pk", function="COUNT"))))
        .values_list(
            "game", "winners", "stored_position__seats", "stored_position__options", "bots"
        )
        .annotate(count=Count("*"))
    )
    for key, winners, seats, options, bots, count in groups:
        if winners and seats and (game := figures.get(key)):
            players = "bots" if bots == seats else "mixed" if bots else "people"
            setting = Setting(seats, tuple(variant_of(key, options).values()), players)
            for seat in winners:
                game.wins.setdefault(setting, defaultdict(float))[seat] += count / len(winners)
