"""Seeing to a crowd without holding up anyone's move."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import TypeVar

from icehouse.lib.batches import batches

_T = TypeVar("_T")

#: Seconds of work, and then of rest. So a crowd has a quarter of the loop's time at most.
_WORK, _REST = 0.001, 0.003
_PORTION, _BETWEEN_PORTIONS = 150, 0.015


async def paced(crowd: Iterable[_T]) -> AsyncIterator[_T]:
    """Each in turn, with rests in which the loop is free for the tables."""
    rested_at = time.monotonic()
    for each in crowd:
        yield each
        if time.monotonic() - rested_at > _WORK:
            await asyncio.sleep(_REST)
            rested_at = time.monotonic()


async def portions(crowd: Sequence[_T]) -> AsyncIterator[Sequence[_T]]:
    """One for each visit to the database's thread, with rests in which a whole move can pass."""
    for number, portion in enumerate(batches(crowd, _PORTION)):
        if number:
            await asyncio.sleep(_BETWEEN_PORTIONS)
        yield portion
