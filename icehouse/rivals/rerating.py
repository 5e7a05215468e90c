"""Rating every game again from its log, on a site that goes on playing.

The work is done in memory, under no lock, and only what is wrong is written, a little at a time.
A game that ends meanwhile may pass a wrong rating on to the opponent, so the ratings are checked
again until all are right at one moment. Every later game is then right too.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from games import Position
from icehouse.rivals import ratings
from icehouse.rivals.models import Rating, RatingChange
from icehouse.rivals.places import places
from icehouse.tables.models import Kind, Status, Table
from icehouse.tables.payloads import Ended, Played
from icehouse.tables.selectors import find_table, read_log

_ROWS_A_WRITE = 50
#: After each write, so that SQLite is mostly free for moves.
_PAUSE_SECONDS = 0.05

_Row = TypeVar("_Row")


class _Values(NamedTuple):
    mu: float
    sigma: float
    games: int

    @staticmethod
    def of(rating: Rating) -> "_Values":
        return _Values(rating.mu, rating.sigma, rating.games)


class _Replay:
    """What the ratings should be, by the games that have been read so far."""

    def __init__(self) -> None:
        self.games = 0
        #: A rating after each change, by the change's id. `None` is before any.
        self.after: dict[int | None, _Values] = {None: _Values.of(Rating())}
        self._ratings: dict[int, Rating] = defaultdict(Rating)

    def catch_up(self) -> list[RatingChange]:
        """Rate the games that are new to it. Returns the changes that were stored wrongly."""
        wrong = []
        for table_id, rows in self._unread().items():
            changes = [
                RatingChange(pk=pk, seat=seat, rating=self._ratings[rating_id])
                for seat, pk, rating_id, _before, _after in sorted(rows)
            ]
            ratings.apply(changes, _logged_places(find_table(table_id)))
            for change, row in zip(changes, sorted(rows), strict=True):
                self.after[change.pk] = _Values.of(change.rating)
                if (change.before, change.after) != row[-2:]:
                    wrong.append(
                        RatingChange(pk=change.pk, before=change.before, after=change.after)
                    )
            self.games += 1
        return wrong

    def _unread(self) -> dict[str, list[tuple[int, int, int, float, float]]]:
        """By table, in the order of rating.

        On PostgreSQL a lower id may be committed later, though never for the same rating. So every
        row is looked at, and not just those past the highest id that was seen.
        """
        games = defaultdict(list)
        stored = RatingChange.objects.order_by("pk")
        for table_id, seat, pk, rating_id, before, after in stored.values_list(
            "table", "seat", "pk", "rating", "before", "after"
        ):
            if pk not in self.after:
                games[table_id].append((seat, pk, rating_id, before, after))
        return games


def recompute() -> tuple[int, int]:
    """Returns how many games were rated, and how many ratings moved."""
    replay, moved = _Replay(), set[int]()
    while wrong := _wrong_ratings(replay):
        for some in _paced(wrong):
            moved |= _mend(some)
    missed = _rate_missed()
    for table_id in missed:
        moved.update(RatingChange.objects.filter(table=table_id).values_list("rating", flat=True))
    return replay.games + len(missed), len(moved)


def _wrong_ratings(replay: _Replay) -> list[tuple[Rating, _Values]]:
    """Each with its right values. The changes that led to them are mended on the way."""
    # One query sees one moment. The order is the one in which `rate` locks, so no two deadlock.
    stored = list(Rating.objects.annotate(last=Max("changes")).order_by("person", "pk"))
    for some in _paced(replay.catch_up()):
        RatingChange.objects.bulk_update(some, ["before", "after"])
    return [
        (each, right) for each in stored if (right := replay.after[each.last]) != _Values.of(each)
    ]


@transaction.atomic
def _mend(wrong: Sequence[tuple[Rating, _Values]]) -> set[int]:
    """Returns the ids of those mended. One that has had another game waits for the next check."""
    return {
        rating.pk
        for rating, right in wrong
        if Rating.objects.filter(pk=rating.pk, games=rating.games).update(**right._asdict())
    }


def _rate_missed() -> list[str]:
    """Rate the games that should have been rated and never were. Returns their tables' ids."""
    done = RatingChange.objects.filter(table=OuterRef("pk"))
    unrated = Table.objects.filter(~Exists(done), rated=True, status=Status.OVER)
    rated = []
    for table_id in list(unrated.order_by("ended_at").values_list("pk", flat=True)):
        table = find_table(table_id)
        if not ratings.counts(table, ratings.players(table)):
            continue
        placed = _logged_places(table)
        with transaction.atomic():
            table = find_table(table_id, lock=True)
            if unrated.filter(pk=table_id).exists():
                ratings.rate(table, ratings.players(table), placed)
                rated.append(table_id)
    return rated


def _paced(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    for start in range(0, len(rows), _ROWS_A_WRITE):
        yield rows[start : start + _ROWS_A_WRITE]
        time.sleep(_PAUSE_SECONDS)


def _logged_places(table: Table) -> dict[int, int]:
    *_earlier, last, end = read_log(table, kinds=[Kind.PLAYED, Kind.ENDED])
    played = last.read(Played)
    position = Position.load(table.rules, played.position)
    return places(position.seats, end.read(Ended).winners, position.left, played.moves)
