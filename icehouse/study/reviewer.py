"""The queue of reviews. Each is one job, so they finish in the order of asking."""

import logging
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import NamedTuple

from channels.db import database_sync_to_async as in_database
from django.db import transaction
from django.db.models import F

from icehouse.jobs.kinds import JobKind
from icehouse.jobs.models import Job
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.topics import announce
from icehouse.study import reviews
from icehouse.study.judging import SECONDS_A_MOVE, Judgement, judge
from icehouse.study.models import Review
from icehouse.study.sources import Source, find_source, position_at

_log = logging.getLogger(__name__)

#: Announced when a review is finished, and so all the others move up.
QUEUE_TOPIC = "reviews"
#: However long the game, its review thinks for no more than this.
_SECONDS_A_GAME = 60
_MOVES_A_WRITE = 8


class Progress(NamedTuple):
    done: int
    total: int
    #: How many reviews must finish before this one begins.
    ahead: int


def review_topic(source_id: str) -> str:
    return f"review:{source_id}"


@transaction.atomic
def request_review(source: Source, *, afresh: bool = False) -> None:
    """Have a game reviewed. Asking again revives one that was given up, or renews a dated one."""
    total = len(reviews.moves_to_judge(source))
    game = {"table_id" if source.table else "saved_game_id": source.id}
    review, _is_new = Review.objects.select_for_update().get_or_create({"total": total}, **game)
    if afresh and reviews.is_dated(review):
        review.total, review.done, review.judgements = total, 0, []
        review.save()
    if not review.is_finished and review.pk not in _queue():
        REVIEW.store(review_id=review.pk)


def progress(review: Review) -> Progress | None:
    """`None` for a review that is not in the queue."""
    if review.is_finished or review.pk not in (queue := _queue()):
        return None
    # A job outlives its review's end by a moment.
    earlier = Review.objects.filter(pk__in=queue[: queue.index(review.pk)], done__lt=F("total"))
    return Progress(review.done, review.total, 0 if review.done else earlier.count())


def _queue() -> list[int]:
    jobs = Job.objects.filter(kind=REVIEW.name, given_up_at=None).order_by("pk")
    return [arguments["review_id"] for arguments in jobs.values_list("arguments", flat=True)]


async def _review(review_id: int) -> None:
    if not (review := await in_database(Review.objects.filter(pk=review_id).first)()):
        return
    source = await in_database(find_source)(review.source_id)
    moves = reviews.moves_to_judge(source)
    seconds = min(SECONDS_A_MOVE, _SECONDS_A_GAME / len(moves))
    for first in range(review.done, len(moves), _MOVES_A_WRITE):
        some = moves[first : first + _MOVES_A_WRITE]
        found = [await _judge(source, ply, move, seconds) for ply, move in some]
        if not await in_database(_add)(review, found, len(moves)):
            return


async def _judge(source: Source, ply: int, move: str, seconds: float) -> Judgement | None:
    question = partial(judge, ply, position_at(source.record, ply - 1), move)
    try:
        return await bot_pool.think(question, seconds, in_spare_time=True)
    except BrokenExecutor:
        raise  # Not this move's fault, so the job is tried again.
    except Exception:
        _log.exception("Move %d of %s cannot be judged", ply, source.id)
        return None


def _add(review: Review, found: list[Judgement | None], total: int) -> bool:
    """False if another worker got there first, or the game has been deleted."""
    unchanged = Review.objects.filter(pk=review.pk, done=review.done)
    review.judgements = [*review.judgements, *filter(None, found)]
    review.done, review.total = review.done + len(found), total
    if not unchanged.update(done=review.done, total=total, judgements=review.judgements):
        return False
    announce(review_topic(review.source_id), *[QUEUE_TOPIC] * review.is_finished)
    return True


REVIEW = JobKind("review", _review, seconds=10 * _SECONDS_A_GAME)
