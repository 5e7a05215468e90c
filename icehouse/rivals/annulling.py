"""What annulling a game, or undoing that, does to records and ratings, or would do."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from icehouse.notices import memos
from icehouse.notices.models import Tidings
from icehouse.people.models import Person
from icehouse.rivals import ratings, results, settling
from icehouse.rivals.models import Rating, RatingChange, Result
from icehouse.rivals.ratings import Strength
from icehouse.rivals.replaying import Replay, annulled_tables, stored_ratings
from icehouse.tables.models import Table

#: A preview is worked out in a request's own thread, which must let moves' threads run.
_PREVIEW_PAUSE_SECONDS = 0.002


class Shift(NamedTuple):
    """How one rating would move."""

    person_id: int
    game: str
    before: Strength
    after: Strength

    @property
    def points(self) -> int:
        return round(self.after.mu) - round(self.before.mu)


def follow(table: Table) -> None:
    """In the transaction that annuls or restores it."""
    results.rewrite(table)
    # A deleted identity has left the ladder, and a restored game does not put it back.
    Result.objects.filter(table=table, person__is_active=False).update(level="")
    if RatingChange.objects.filter(table=table).exists():
        settling.ask()
    tidings = Tidings.ANNULLED if table.annulled else Tidings.RESTORED
    for person in Person.objects.filter(pk__in=ratings.players(table).values(), is_active=True):
        memos.tell(person.pk, tidings, table=table.id)


def shifts(table_ids: Collection[str], *, annulled: bool) -> list[Shift]:
    """The ratings that would read differently, the furthest first."""
    if not RatingChange.objects.filter(table__in=table_ids).exists():
        return []
    already = annulled_tables()
    replay = Replay(already.union(table_ids) if annulled else already.difference(table_ids))
    stored = stored_ratings()
    for _wrong in replay.catch_up(stored):
        time.sleep(_PREVIEW_PAUSE_SECONDS)
    found = (
        Shift(each.person_id, each.game, each.strength, replay.strength(each.pk)) for each in stored
    )
    moved = [each for each in found if each.points or each.before.games != each.after.games]
    merged = set(Rating.objects.filter(heir__isnull=False).values_list("person", "game"))
    shown = (each for each in moved if (each.person_id, each.game) not in merged)
    return sorted(shown, key=lambda each: -abs(each.points))


def outcomes(tables: Sequence[Table]) -> dict[int, Counter[str]]:
    """By person, the wins, draws and losses that these games are, or were, in their record."""
    found: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for table in tables:
        for person_id, outcome in {r.person_id: r.outcome for r in results.of(table)}.items():
            found[person_id][outcome] += 1
    return found
