"""The kinds of job. A package registers its own as Django starts."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from icehouse.jobs.models import Job


class JobFailed(Exception):
    """An expected failure. The admin is shown its words, so they name no link or address."""

    def __init__(
        self, reason: str, *, is_final: bool = False, wait: timedelta = timedelta()
    ) -> None:
        super().__init__(reason)
        self.is_final = is_final
        #: The next attempt comes no sooner than this.
        self.wait = wait


@dataclass(frozen=True)
class JobKind:
    """`run` must be safe to repeat, and must leave the event loop and the database's thread free.

    So whatever may wait long goes to a thread or a process of its own.
    """

    #: Stored in each job, so it never changes.
    name: str
    run: Callable[..., Awaitable[object]]
    #: How many one worker runs together. A kind that hangs thus holds up no other.
    at_once: int = 1
    seconds: float = 60
    attempts: int = 8

    def store(self, *, due_at: datetime | None = None, **arguments: object) -> None:
        """Have `run(**arguments)` called, if the caller's transaction commits."""
        now = timezone.now()
        Job.objects.create(
            kind=self.name, arguments=arguments, created_at=now, due_at=due_at or now
        )


registered: dict[str, JobKind] = {}
#: What every worker does each hour, in the database's thread: clearing out old rows.
chores: list[Callable[[], object]] = []


def register(kind: JobKind) -> None:
    registered[kind.name] = kind
