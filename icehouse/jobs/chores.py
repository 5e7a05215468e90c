"""The hourly clearing out, which the worker and `icehouse tidy` share."""

from icehouse.jobs import kinds, queue
from icehouse.lib.failures import Failures


def do_chores() -> None:
    """Try each, whatever became of the others, and then raise the failures together."""
    failures = Failures()
    for chore in (queue.prune, *kinds.chores):
        with failures.kept(f"the chore {chore.__module__}.{chore.__qualname__}"):
            chore()
    failures.raise_any()
