"""Carries out the sockets' commands in the database's thread, several to a visit.

Python runs one thread at a time, and two busy threads lose more in changing places than they
gain. So the queue and the event loop take turns: a few moves are stored, then they are shown.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db import close_old_connections
from django.utils import translation

from icehouse.lib.background import spawn
from icehouse.live.relay import relay

#: A visit takes up no further command after this long, since earlier ones wait for its end.
_VISIT_SECONDS = 0.02


@dataclass(slots=True)
class _Errand:
    command: Callable[[], None]
    language: str
    done: asyncio.Future[None]
    failure: Exception | None = None

    def run(self) -> None:
        try:
            with translation.override(self.language):
                self.command()
        except Exception as failure:
            self.failure = failure
            close_old_connections()  # The next command must not inherit a broken one.

    def report(self) -> None:
        if self.done.cancelled():
            return
        if self.failure:
            self.done.set_exception(self.failure)
        else:
            self.done.set_result(None)


class CommandQueue:
    """Commands run in the order given. Each has its own transaction, and fails alone."""

    def __init__(self) -> None:
        self._errands: deque[_Errand] = deque()
        self._task: asyncio.Task[None] | None = None

    async def carry_out(self, command: Callable[[], None], language: str) -> None:
        """Raises whatever the command raises."""
        errand = _Errand(command, language, asyncio.get_running_loop().create_future())
        self._errands.append(errand)
        if self._task is None or self._task.done():
            self._task = spawn(self._work())
        await errand.done

    async def _work(self) -> None:
        while self._errands:
            taken: list[_Errand] = []
            # A command keeps its own failure, so this can only come from closing a connection.
            with suppress(DatabaseError):
                await database_sync_to_async(self._visit)(taken)
            for errand in taken:
                errand.report()

    def _visit(self, taken: list[_Errand]) -> None:
        deadline = time.monotonic() + _VISIT_SECONDS
        with relay.holding():
            while self._errands and time.monotonic() < deadline:
                taken.append(errand := self._errands.popleft())
                errand.run()


command_queue = CommandQueue()
