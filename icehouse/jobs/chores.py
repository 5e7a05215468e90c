"""The hourly clearing out, which the worker and `icehouse tidy` share."""

import logging

from icehouse.jobs import kinds, queue

_log = logging.getLogger(__name__)


def do_chores() -> int:
    """Try each, whatever became of the others. Returns how many failed, which are logged."""
    failed = 0
    for chore in (queue.prune, *kinds.chores):
        try:
            chore()
        except Exception:
            _log.exception("The chore %s.%s failed", chore.__module__, chore.__qualname__)
            failed += 1
    return failed
