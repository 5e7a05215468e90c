"""A job's life in the database. Each step is one guarded write, so workers need no lock."""

import logging
from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from icehouse.jobs.kinds import JobKind, registered
from icehouse.jobs.models import Job

_log = logging.getLogger(__name__)

#: A job whose worker has died is taken by another after this long.
LEASE = timedelta(seconds=12)
FIRST_RETRY = timedelta(seconds=10)
LONGEST_RETRY = timedelta(hours=6)
GIVEN_UP_KEPT = timedelta(days=30)


def lease(room: Mapping[str, int]) -> list[Job]:
    """Jobs for this worker alone: the longest due first, and of each kind as many as have room."""
    now = timezone.now()
    due = Job.objects.filter(due_at__lte=now)
    leased = []
    for name in due.filter(kind__in=room).values_list("kind", flat=True).distinct():
        for job in due.filter(kind=name).order_by("due_at", "pk")[: room[name]]:
            if job.attempts >= registered[name].attempts:
                _give_up(job, "Its worker stopped before it was done.")
            elif (due & _held(job)).update(due_at=now + LEASE, attempts=job.attempts + 1):
                job.attempts += 1
                leased.append(job)
    return leased


def renew(job: Job) -> None:
    _held(job).update(due_at=timezone.now() + LEASE)


def finish(job: Job) -> None:
    Job.objects.filter(pk=job.pk).delete()


def fail(
    job: Job, kind: JobKind, failure: str, *, is_final: bool = False, wait: timedelta = timedelta()
) -> None:
    """Try again later, three times as late as the last time, or give up."""
    failure = failure[:200]
    if is_final or job.attempts >= kind.attempts:
        _give_up(job, failure)
    else:
        pause = min(LONGEST_RETRY, FIRST_RETRY * 3 ** min(job.attempts - 1, 10))
        _held(job).update(due_at=timezone.now() + max(pause, wait), failure=failure)


def retry(job_ids: Iterable[int]) -> int:
    """Give jobs that were given up a fresh start. Returns how many there were."""
    given_up = Job.objects.filter(pk__in=job_ids, due_at=None)
    return given_up.update(due_at=timezone.now(), given_up_at=None, attempts=0)


def prune() -> None:
    Job.objects.filter(given_up_at__lt=timezone.now() - GIVEN_UP_KEPT).delete()


def shift(jump: timedelta) -> None:
    """The system's clock has jumped, so move every job with it."""
    Job.objects.exclude(due_at=None).update(due_at=F("due_at") + jump)


def _held(job: Job) -> QuerySet[Job]:
    """The job's row, unless someone has leased it or given it up since this copy was read."""
    return Job.objects.filter(pk=job.pk, attempts=job.attempts, given_up_at=None)


def _give_up(job: Job, failure: str) -> None:
    if _held(job).update(due_at=None, given_up_at=timezone.now(), failure=failure):
        _log.warning("Job %s is given up: %s", job, failure)
