"""Every rating, worked out again from the places that its games' changes hold. It writes nothing.

It reads a page at a time, so that its caller can rest between two.
"""

import gc
import math
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from django.db.models import OuterRef, Subquery

from icehouse.rivals.models import Rating, RatingChange
from icehouse.rivals.ratings import Strength, after_game
from icehouse.tables.models import Table

_CHANGES_A_PAGE = 150
_IDS_PER_QUERY = 900


class Stored(NamedTuple):
    """A rating as it was read, with the id of its latest change."""

    pk: int
    person_id: int
    game: str
    last: int
    strength: Strength


class Change(NamedTuple):
    seat: int
    pk: int
    table_id: str
    rating_id: int
    place: int
    before: float
    after: float


def stored_ratings() -> list[Stored]:
    """One query sees one moment. The order is the one in which `rate` locks, so none deadlock."""
    last = RatingChange.objects.filter(rating=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    found = Rating.objects.annotate(last=Subquery(last)).order_by("person", "pk")
    rows = found.values_list("pk", "person", "game", "last", "mu", "sigma", "games")
    return [Stored(*row[:3], row[3] or 0, Strength(*row[4:])) for row in rows]


def annulled_tables() -> set[str]:
    return set(Table.objects.filter(annulled=True).values_list("pk", flat=True))


class Replay:
    """What the ratings should be, were these tables annulled, by the games read so far."""

    def __init__(self, annulled: Collection[str]) -> None:
        self._annulled = annulled
        self._strengths: dict[int, Strength] = {}
        #: By rating, the id of the last change that was read.
        self._read: dict[int, int] = {}
        #: The games that may have more rows to come, and by rating the one that it is in.
        self._games: dict[str, list[Change]] = {}
        self._game_of: dict[int, str] = {}
        #: By rating, those of the guests who joined it, each with its `merged_after`.
        self._guests: dict[int, list[tuple[int, int]]] = {}

    def strength(self, rating_id: int, before: float = math.inf) -> Strength:
        """As far as it has been read, for the change of the id `before`."""
        found = self._strengths.get(rating_id) or Strength()
        for guest_id in () if found.games else self._joined(rating_id, before):
            if (theirs := self._strengths.get(guest_id)) and theirs.games:
                return theirs
        return found

    def _joined(self, rating_id: int, before: float) -> Iterator[int]:
        """The guests' ratings that stand behind one, in the order in which they would be taken."""
        for guest_id, merged_after in self._guests.get(rating_id, ()):
            if merged_after < before:
                yield guest_id
                yield from self._joined(guest_id, math.inf)

    def catch_up(self, stored: Collection[Stored]) -> Iterator[list[Change]]:
        """Come to the moment of these ratings. Yields the changes that were wrong, made right."""
        behind = {each.pk: each.last for each in stored if each.last > self._read.get(each.pk, 0)}
        self._guests = {}
        merged = Rating.objects.filter(heir__isnull=False).order_by("merged_at", "pk")
        for heir_id, guest_id, merged_after in merged.values_list("heir", "pk", "merged_after"):
            self._guests.setdefault(heir_id, []).append((guest_id, merged_after))
        for page in self._pages(behind):
            wrong = []
            for change in page:
                # On PostgreSQL the rows of two games can interleave, but not if they share a
                # rating. So a game is whole once one of its ratings turns up in another.
                for rating_id in change.rating_id, *self._joined(change.rating_id, change.pk):
                    wrong += self._rate(self._game_of.get(rating_id, ""))
                self._games.setdefault(change.table_id, []).append(change)
                self._game_of[change.rating_id] = change.table_id
            gc.collect(0)  # OpenSkill leaves cycles, and many at once would stop every table.
            yield wrong
        while self._games:
            some = list(self._games)[: _CHANGES_A_PAGE // 2]
            yield [change for table_id in some for change in self._rate(table_id)]
        self._read |= behind

    def _pages(self, behind: Mapping[int, int]) -> Iterator[list[Change]]:
        """A lower id may be committed later, so each rating has its own stretch of ids to read."""
        changes = RatingChange.objects.order_by("pk").values_list(*Change._fields)
        if self._read and len(behind) <= _IDS_PER_QUERY:
            changes = changes.filter(rating__in=behind)
        last = min((self._read.get(rating_id, 0) for rating_id in behind), default=None)
        while last is not None and (rows := changes.filter(pk__gt=last)[:_CHANGES_A_PAGE]):
            page = list(map(Change._make, rows))
            last = page[-1].pk
            yield [
                each
                for each in page
                if self._read.get(each.rating_id, 0) < each.pk <= behind.get(each.rating_id, 0)
            ]

    def _rate(self, table_id: str) -> list[Change]:
        changes = sorted(self._games.pop(table_id, ()))
        before = after = [self.strength(each.rating_id, each.pk) for each in changes]
        if changes and table_id not in self._annulled:
            after = after_game(before, [each.place for each in changes])
        wrong = []
        for change, old, new in zip(changes, before, after, strict=True):
            self._strengths[change.rating_id] = new
            del self._game_of[change.rating_id]
            if (change.before, change.after) != (old.mu, new.mu):
                wrong.append(change._replace(before=old.mu, after=new.mu))
        return wrong
