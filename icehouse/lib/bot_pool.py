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
from functools import partial
from typing import TypeVar

from games.bots import TimeUp

_T = TypeVar("_T")

#: However long the queue, a bot gets this many seconds.
LEAST_THOUGHT = 0.05


class BotPool:
    """A pool that starts with the first question. The longer its queue, the less each thinks."""

    def __init__(self) -> None:
        self._size = max(1, min(4, (os.cpu_count() or 1) - 1))
        self._pools: dict[bool, ProcessPoolExecutor] = {}
        self._free = asyncio.Semaphore(self._size)
        self._asked = 0

    async def think(
        self, question: Callable[[TimeUp], _T], seconds: float, *, in_spare_time: bool = False
    ) -> _T:
        """Ask something for `seconds` at most. `question` must pickle, and need no Django.

        Work for spare time has a process of its own, which gives way to all the others. Its
        seconds are the processor's, so a busy site makes its answers later, and no worse.
        """
        if in_spare_time:
            return await self._ask(question, seconds, is_spare=True)
        self._asked += 1
        try:
            async with self._free:
                share = max(LEAST_THOUGHT, seconds * min(1, self._size / self._asked))
                return await self._ask(question, share, is_spare=False)
        finally:
            self._asked -= 1

    def stop(self) -> None:
        while self._pools:
            self._pools.popitem()[1].shutdown(wait=False, cancel_futures=True)
        self._free = asyncio.Semaphore(self._size)

    async def _ask(self, question: Callable[[TimeUp], _T], seconds: float, is_spare: bool) -> _T:
        if is_spare not in self._pools:
            spawning, size = multiprocessing.get_context("spawn"), 1 if is_spare else self._size
            self._pools[is_spare] = ProcessPoolExecutor(size, spawning, _settle_in, (is_spare,))
        loop = asyncio.get_running_loop()
        clock = time.process_time if is_spare else time.monotonic
        answer: Callable[..., _T] = partial(_answer, clock)
        try:
            return await loop.run_in_executor(self._pools[is_spare], answer, question, seconds)
        except BrokenProcessPool:
            self._pools.pop(is_spare, None)
            raise


def _answer(clock: Callable[[], float], question: Callable[[TimeUp], _T], seconds: float) -> _T:
    deadline = clock() + seconds
    return question(lambda: clock() >= deadline)


def _settle_in(is_spare: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's to handle.
    if hasattr(os, "nice"):
        os.nice(10 if is_spare else 5)  # People's moves come first, and then the bots'.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


bot_pool = BotPool()
