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
from contextvars import Context
from dataclasses import dataclass

from asgiref.sync import SyncToAsync
from django.db import Error as DatabaseError
from django.db import close_old_connections, connection, transaction
from django.utils import translation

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
        #: The loop for which a visit is under way, if one is.
        self._visiting_for: asyncio.AbstractEventLoop | None = None

    async def carry_out(self, command: Callable[[], None], language: str) -> None:
        """Raises whatever the command raises."""
        queued = _Queued(command, language, asyncio.get_running_loop().create_future())
        self._waiting.append(queued)
        if self._visiting_for is not asyncio.get_running_loop():
            self._begin_visit()
        await queued.done

    async def catch_up(self) -> None:
        """Wait for the commands that are queued now, whatever comes of them."""
        if self._waiting:
            await asyncio.wait([self._waiting[-1].done])

    def _begin_visit(self) -> None:
        """In the thread of `database_sync_to_async`, without the loop's turns that it takes."""
        loop = self._visiting_for = asyncio.get_running_loop() if self._waiting else None
        if loop:
            relay.pause(2 * _VISIT_SECONDS)  # Not for long: a slow command must hold back no table.
            SyncToAsync.single_thread_executor.submit(self._make_visit, loop)

    def _make_visit(self, loop: asyncio.AbstractEventLoop) -> None:
        taken: list[_Queued] = []
        try:
            # A command keeps its own failure, so an error can only come from closing a connection.
            with suppress(DatabaseError):
                close_old_connections()
                self._visit(taken)
                close_old_connections()
        finally:
            loop.call_soon_threadsafe(self._end_visit, taken, context=Context())

    def _end_visit(self, taken: list[_Queued]) -> None:
        relay.resume()
        for queued in taken:
            queued.report()
        asyncio.get_running_loop().call_soon(self._begin_visit)  # Once what was stored is shown.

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
