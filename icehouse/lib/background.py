"""Work that goes on beside the requests, on the event loop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from django.db import Error as DatabaseError

_log = logging.getLogger(__name__)
_running: set[asyncio.Task[Any]] = set()


def spawn(work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
    """Run something with nobody awaiting it. A failure is logged."""
    # An empty context: the task must not borrow the thread of the request that set it off.
    task = asyncio.get_running_loop().create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def repeat(step: Callable[[], Awaitable[object]], pause: float) -> None:
    """Take a step again and again, whatever goes wrong. A run of failures is logged once."""
    failing = False
    while True:
        try:
            await step()
        except Exception as error:
            if not failing:
                _report(error)
            failing = True
        else:
            failing = False
        await asyncio.sleep(pause)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        _report(error)


def _report(error: BaseException) -> None:
    if isinstance(error, DatabaseError):
        _log.warning("The database did not answer: %s", error)
    else:
        _log.error("Background work failed", exc_info=error)
