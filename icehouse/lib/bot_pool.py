"""The processes in which bots think, away from the event loop and the database's thread."""

import asyncio
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from games.bots import TimeUp

_T = TypeVar("_T")

#: However long the queue, a bot gets this many seconds.
LEAST_THOUGHT = 0.05


class BotPool:
    """A pool that starts with the first question. The longer its queue, the less each thinks."""

    def __init__(self) -> None:
        self._size = max(1, min(4, (os.cpu_count() or 1) - 1))
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(self._size)
        self._asked = 0

    async def think(self, question: Callable[[TimeUp], _T], seconds: float) -> _T:
        """Ask something for `seconds` at most. `question` must pickle, and need no Django."""
        self._asked += 1
        try:
            async with self._free:
                share = max(LEAST_THOUGHT, seconds * min(1, self._size / self._asked))
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._started(), _answer, question, share)
        except BrokenProcessPool:
            self._pool = None
            raise
        finally:
            self._asked -= 1

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool, self._free = None, asyncio.Semaphore(self._size)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            spawning = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._size, spawning, _settle_in)
        return self._pool


def _answer(question: Callable[[TimeUp], _T], seconds: float) -> _T:
    deadline = time.monotonic() + seconds
    return question(lambda: time.monotonic() >= deadline)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(5)  # People's moves come first.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


bot_pool = BotPool()
