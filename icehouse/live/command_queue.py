"""Carries out the sockets' commands in the database's thread, several to a visit.

Python runs one thread at a time, and two busy threads lose more in changing places than they
gain. So the queue and the event loop take turns: a few moves are stored, then they are shown.
On SQLite those few share one commit, and so one wait for the disk.
"""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from channels.db import database_sync_to_async
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection, transaction
from django.utils import translation

from icehouse.lib.background import spawn
from icehouse.live.relay import relay

#: A visit takes up no further command after this long, since earlier ones wait for its end.
_VISIT_SECONDS = 0.02


@dataclass(slots=True)
class _Queued:
    command: Callable[[], None]
    language: str
    done: asyncio.Future[None]
    failure: Exception | None = None

    def run(self) -> None:
        self.failure = None
        try:
            with translation.override(self.language):
                self.command()
        except Exception as failure:
            self.failure = failure

    def report(self) -> None:
        if self.done.cancelled():
            return
        if self.failure:
            self.done.set_exception(self.failure)
        else:
            self.done.set_result(None)


class CommandQueue:
    """Commands run in the order given. Each fails alone, and is answered once it is on disk."""

    def __init__(self) -> None:
        self._waiting: deque[_Queued] = deque()
        self._task: asyncio.Task[None] | None = None
        self._visit_database = database_sync_to_async(self._visit)

    async def carry_out(self, command: Callable[[], None], language: str) -> None:
        """Raises whatever the command raises."""
        queued = _Queued(command, language, asyncio.get_running_loop().create_future())
        self._waiting.append(queued)
        if self._task is None or self._task.done():
            self._task = spawn(self._work())
        await queued.done

    async def _work(self) -> None:
        while self._waiting:
            taken: list[_Queued] = []
            # A command keeps its own failure, so an error can only come from closing a connection.
            # The pause is not for long: a slow command must hold back no other table.
            with suppress(DatabaseError), relay.paused(2 * _VISIT_SECONDS):
                await self._visit_database(taken)
            for queued in taken:
                queued.report()
            await asyncio.sleep(0)  # The loop's turn, to show what was stored.

    def _visit(self, taken: list[_Queued]) -> None:
        # On PostgreSQL, a transaction that locked several tables could deadlock with another.
        if len(self._waiting) > 1 and connection.vendor == "sqlite":
            try:
                self._run_together(taken)
                return
            except DatabaseError:  # None of them was stored, so each may try again by itself.
                self._waiting.extendleft(reversed(taken))
                taken.clear()
        for queued in self._take(taken):
            queued.run()
            if queued.failure:
                close_old_connections()  # The next command must not inherit a broken one.

    def _run_together(self, taken: list[_Queued]) -> None:
        with transaction.atomic():
            for queued in self._take(taken):
                queued.run()
                if isinstance(queued.failure, DatabaseError) or transaction.get_rollback():
                    raise DatabaseError("The shared transaction cannot be trusted")

    def _take(self, taken: list[_Queued]) -> Iterator[_Queued]:
        deadline = time.monotonic() + _VISIT_SECONDS
        while self._waiting and time.monotonic() < deadline:
            taken.append(self._waiting.popleft())
            yield taken[-1]


command_queue = CommandQueue()
