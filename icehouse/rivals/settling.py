"""Bringing the stored ratings to what their games give, on a site that goes on playing.

The work is done in short steps, and only what is wrong is written. A game that ends meanwhile may
pass a wrong rating on to the opponent, so the ratings are checked again until all are right at one
moment. Every later game is then right too.
"""

import asyncio
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress

from channels.db import database_sync_to_async as in_database
from django.db import transaction
from django.db.models import F

from icehouse.jobs.kinds import JobKind
from icehouse.lib import rows
from icehouse.lib.batches import batches
from icehouse.lib.topics import announce, profile_topic
from icehouse.notices import memos
from icehouse.notices.models import Tidings
from icehouse.people.models import Person
from icehouse.rivals.models import Rating, RatingChange, Rerating
from icehouse.rivals.ratings import Strength
from icehouse.rivals.replaying import Change, Replay, Stored, annulled_tables, stored_ratings

_RATINGS_A_STEP = 10
#: After each step, so that the database is mostly free for moves.
PAUSE_SECONDS = 0.008
#: Whoever's rating an annulment moves by this much is told.
_WORTH_TELLING = 1

#: Each step gives the ids of the ratings that it mended.
_Steps = Generator[list[int], None, None]


class _Overtaken(Exception):
    """Another game has been annulled or restored, so what was worked out is wrong."""


def ask() -> None:
    """In the transaction that annuls or restores a rated game, so that no kill can lose it."""
    Rerating.objects.get_or_create(pk=1)
    Rerating.objects.update(asked=F("asked") + 1)
    SETTLE.store()


def is_due() -> bool:
    return Rerating.objects.filter(done__lt=F("asked")).exists()


def settle() -> set[int]:
    """Here and now. Returns the ids of the ratings that were mended."""
    mended: set[int] = set()
    for some in _steps():
        mended.update(some)
        time.sleep(PAUSE_SECONDS)
    return mended


async def _settle_if_due() -> None:
    steps = _steps()

    def step() -> bool:
        return is_due() and next(steps, None) is not None

    while await in_database(step)():
        await asyncio.sleep(PAUSE_SECONDS)


def _steps() -> _Steps:
    while True:
        with suppress(_Overtaken):
            # In this order: an annulment that comes between the two overtakes it.
            rerating, _is_new = Rerating.objects.get_or_create(pk=1)
            yield from _follow(rerating, Replay(annulled_tables()))
            return


def _follow(rerating: Rerating, replay: Replay) -> Iterator[list[int]]:
    while True:
        stored = stored_ratings()
        for wrong_changes in replay.catch_up(stored):
            if wrong_changes:
                _mend_changes(rerating, wrong_changes)
            yield []
        pairs = ((each, replay.strength(each.pk)) for each in stored)
        if not (wrong := [(each, right) for each, right in pairs if each.strength != right]):
            break
        for some in batches(wrong, _RATINGS_A_STEP):
            yield _mend_ratings(rerating, some)
    if not Rerating.objects.filter(asked=rerating.asked).update(done=rerating.asked):
        raise _Overtaken


def _hold(rerating: Rerating) -> None:
    """Until the commit no game is annulled, so two that settle at once write the same values."""
    if not Rerating.objects.select_for_update().filter(asked=rerating.asked).exists():
        raise _Overtaken


@transaction.atomic
def _mend_changes(rerating: Rerating, changes: Sequence[Change]) -> None:
    _hold(rerating)
    rows.update_each(
        RatingChange, ["before", "after"], [(c.before, c.after, c.pk) for c in changes]
    )


@transaction.atomic
def _mend_ratings(rerating: Rerating, wrong: Sequence[tuple[Stored, Strength]]) -> list[int]:
    """Returns the ids of those mended. One that has had another game waits for the next check."""
    _hold(rerating)
    mended = []
    for stored, right in wrong:
        as_read = Rating.objects.filter(pk=stored.pk, **stored.strength._asdict())
        if as_read.update(**right._asdict()):
            mended.append(stored.pk)
            _tell(stored, right, is_by_an_admin=rerating.done < rerating.asked)
    return mended


def _tell(stored: Stored, right: Strength, *, is_by_an_admin: bool) -> None:
    old = stored.strength
    if (round(old.mu), old.games) != (round(right.mu), right.games):
        announce(profile_topic(stored.person_id))
    is_news = is_by_an_admin and abs(old.mu - right.mu) >= _WORTH_TELLING
    if is_news and Person.objects.filter(pk=stored.person_id, is_active=True).exists():
        before, after = (round(each.mu) if each.games else None for each in (old, right))
        memos.tell(stored.person_id, Tidings.RERATED, game=stored.game, before=before, after=after)


SETTLE = JobKind("settle-ratings", _settle_if_due, seconds=60 * 60)
