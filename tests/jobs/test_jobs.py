import asyncio
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import AsyncMock

import pytest
from channels.db import database_sync_to_async as db
from django.utils import timezone

from icehouse.consequences import dispatch
from icehouse.jobs import kinds, queue
from icehouse.jobs.kinds import JobFailed, JobKind
from icehouse.jobs.models import Job
from icehouse.worker.jobs import JobRunner
from tests.support.tables import Party

pytestmark = pytest.mark.django_db(transaction=True)
ROOM = {"errand": 5}


@pytest.fixture
def register(monkeypatch):
    def register(run=None, name="errand", **limits):
        kind = JobKind(name, run or AsyncMock(), **limits)
        monkeypatch.setitem(kinds.registered, name, kind)
        return kind

    return register


@asynccontextmanager
async def working():
    runner = asyncio.create_task(JobRunner().run())
    try:
        async with asyncio.timeout(30):
            yield
    finally:
        runner.cancel()
        await asyncio.wait([runner])
        await db(lambda: None)()


async def until(condition):
    while not await db(condition)():
        await asyncio.sleep(0.02)


def test_a_job_is_stored_with_a_tables_change_or_not_at_all(register, monkeypatch):
    kind, party = register(), Party()

    def follow(table, entries):
        kind.store(turn=table.turn)
        if table.turn == 2:
            raise ConnectionError

    monkeypatch.setattr(dispatch, "follow", follow)
    party.play("Sa1")
    with pytest.raises(ConnectionError):
        party.play("Sb2")
    assert [job.arguments for job in Job.objects.all()] == [{"turn": 1}]
    assert party.table.turn == 1


def test_a_job_is_one_workers_until_its_lease_runs_out(register, time_machine):
    kind = register()
    kind.store()
    (first,) = queue.lease(ROOM)
    assert queue.lease(ROOM) == []
    time_machine.move_to(timezone.now() + queue.LEASE)
    (second,) = queue.lease(ROOM)
    queue.fail(first, kind, "from a worker that had stalled")
    assert (Job.objects.get().failure, second.attempts) == ("", 2)


def test_retries_back_off_then_give_up_and_an_admin_can_begin_again(register, time_machine):
    kind, pauses = register(attempts=4), []
    time_machine.move_to(timezone.now(), tick=False)
    kind.store()
    while due_at := Job.objects.get().due_at:
        pauses.append((due_at - timezone.now()).total_seconds())
        time_machine.move_to(due_at, tick=False)
        queue.fail(*queue.lease(ROOM), kind, "no")
    assert (pauses, Job.objects.get().failure) == ([0, 10, 30, 90], "no")
    assert [queue.retry([Job.objects.get().pk]) for _press in range(2)] == [1, 0]
    assert len(queue.lease(ROOM)) == 1


def test_a_job_that_keeps_killing_its_worker_is_given_up_and_later_pruned(register, time_machine):
    register(attempts=1).store()
    queue.lease(ROOM)
    time_machine.move_to(timezone.now() + queue.LEASE)
    assert queue.lease(ROOM) == []
    queue.prune()
    assert "worker stopped" in Job.objects.get(due_at=None).failure
    time_machine.move_to(timezone.now() + queue.GIVEN_UP_KEPT + timedelta(seconds=1))
    queue.prune()
    assert not Job.objects.exists()


@pytest.mark.parametrize(
    ("error", "failure"),
    [
        (JobFailed("It was refused."), "It was refused."),
        (ValueError("https://private.example"), "ValueError"),
        (None, "It took too long."),
    ],
)
async def test_a_failure_is_kept_in_words_that_are_safe_to_show(register, error, failure):
    async def run():
        if error:
            raise error
        await asyncio.Event().wait()

    await db(register(run, attempts=1, seconds=0.1).store)()
    async with working():
        await until(Job.objects.filter(due_at=None).exists)
    assert (await db(Job.objects.get)()).failure == failure


async def test_a_slow_job_keeps_its_lease_and_holds_up_only_its_own_kind(register, monkeypatch):
    monkeypatch.setattr(queue, "LEASE", timedelta(seconds=0.6))
    slow, quick = register(asyncio.Event().wait, "slow"), register()
    for kind in (slow, slow, quick, quick):
        await db(kind.store)()
    async with working():
        await until(lambda: not Job.objects.filter(kind="errand").exists())
        first = await db(Job.objects.earliest)("pk")
        await until(Job.objects.filter(pk=first.pk, due_at__gt=first.due_at).exists)
    assert quick.run.await_count == 2
    assert await db(lambda: [job.attempts for job in Job.objects.order_by("pk")])() == [1, 0]


async def test_a_chore_that_fails_skips_no_other(monkeypatch, caplog):
    done = []

    def broken():
        raise ValueError

    monkeypatch.setattr(kinds, "chores", [broken, lambda: done.append(True)])
    async with working():
        await until(lambda: "<locals>.broken" in caplog.text)
    assert done == [True]
