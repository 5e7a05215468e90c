"""The job that finishes a deletion, after a crash too, and for those of earlier releases."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from channels.db import database_sync_to_async
from django.utils import timezone

from icehouse.belongings import services
from icehouse.belongings.erasing import imports, journal, moves, sessions
from icehouse.jobs.kinds import JobKind
from icehouse.jobs.models import Job
from icehouse.lib.batches import batches
from icehouse.lib.database import OUTAGES
from icehouse.lib.failures import Failures
from icehouse.people.models import Person, new_public_id

#: How an identity's username begins once it is deleted, and once this job is done with it.
DELETED, _ERASED = "deleted-", "erased-"
#: By then, a request that was waiting for a lock as they left has stored its line or given up.
_STRAGGLERS = timedelta(seconds=30)
_PEOPLE_A_JOB = 50


def follow(person: Person) -> None:
    """In the transaction that ends the identity."""
    FINISH.store(person_ids=[person.pk], due_at=timezone.now() + _STRAGGLERS)


def schedule() -> None:
    """Give a job to each deleted identity that still needs one."""
    jobs = Job.objects.filter(kind=FINISH.name, given_up_at=None)
    in_hand = {pk for job in jobs for pk in job.arguments["person_ids"]}
    deleted = Person.objects.filter(is_active=False, heir=None, username__startswith=DELETED)
    due = sorted({*deleted.values_list("pk", flat=True)} - in_hand)
    for some in batches(due, _PEOPLE_A_JOB):
        FINISH.store(person_ids=some)


def finish(person_ids: Sequence[int]) -> None:
    failures, done = Failures(unless=OUTAGES), {}
    for person in Person.objects.filter(pk__in=person_ids, is_active=False):
        with failures.kept(f"person {person.pk}"):
            services.finish_deleting(person)
            moves.erase(selves := person.selves())
            imports.erase(selves)
            done[person.pk] = selves
    everyone = [pk for selves in done.values() for pk in selves]
    sessions.erase(everyone)
    # Whoever knew the address of their page could still tell which results were theirs.
    for pk in everyone:
        Person.objects.filter(pk=pk).update(public_id=new_public_id(), session_seed="", email="")
    for pk in done:
        Person.objects.filter(pk=pk).update(username=_ERASED + secrets.token_hex(12))
    journal.empty()
    failures.raise_any()


FINISH = JobKind(
    "belongings.erase", database_sync_to_async(finish, thread_sensitive=False), seconds=3600
)
