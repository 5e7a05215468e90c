"""Runs whatever jobs are due, each kind apart from the others."""

import asyncio
import logging
from collections import Counter
from contextlib import suppress

from channels.db import database_sync_to_async as in_database
from django.db import Error as DatabaseError

from icehouse.jobs import queue
from icehouse.jobs.chores import do_chores
from icehouse.jobs.kinds import JobFailed, JobKind, registered
from icehouse.jobs.models import Job
from icehouse.lib.background import repeat, spawn

_log = logging.getLogger(__name__)
_POLL_SECONDS = 0.5
_CHORE_SECONDS = 60 * 60


class JobRunner:
    """A job that is cut short by the worker's end comes round again when its lease runs out."""

    def __init__(self) -> None:
        self._running: dict[asyncio.Task[None], str] = {}
        self._has_room = asyncio.Event()

    async def run(self) -> None:
        """Until cancelled."""
        try:
            await asyncio.gather(
                repeat(self._serve, _POLL_SECONDS), repeat(in_database(do_chores), _CHORE_SECONDS)
            )
        finally:
            for task in self._running:
                task.cancel()

    async def _serve(self) -> None:
        while True:
            self._has_room.clear()
            busy = Counter(self._running.values())
            room = {name: kind.at_once - busy[name] for name, kind in registered.items()}
            for job in await in_database(queue.lease)(room):
                task = spawn(carry_out(job, registered[job.kind]))
                self._running[task] = job.kind
                task.add_done_callback(self._done)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._has_room.wait(), _POLL_SECONDS)

    def _done(self, task: asyncio.Task[None]) -> None:
        del self._running[task]
        self._has_room.set()


async def carry_out(job: Job, kind: JobKind) -> None:
    keeping = spawn(_keep_lease(job))
    try:
        failure = await _attempt(job, kind)
    finally:
        keeping.cancel()
    if failure is None:
        await in_database(queue.finish)(job)
    else:
        await in_database(queue.fail)(
            job, kind, str(failure), is_final=failure.is_final, wait=failure.wait
        )


async def _attempt(job: Job, kind: JobKind) -> JobFailed | None:
    """Why it failed, if it did. An error's own text might hold anything, so it is not kept."""
    try:
        async with asyncio.timeout(kind.seconds):
            await kind.run(**job.arguments)
    except JobFailed as failure:
        return failure
    except TimeoutError:
        return JobFailed("It took too long.")
    except Exception as error:
        _log.exception("Job %s failed", job)
        return JobFailed(type(error).__name__)
    return None


async def _keep_lease(job: Job) -> None:
    while True:
        await asyncio.sleep(queue.LEASE.total_seconds() / 3)
        with suppress(DatabaseError):
            await in_database(queue.renew)(job)
