"""Garbage collection that keeps both its pauses and the heap small.

Django leaves each request behind as a cycle. Collections that come by the count of objects fall
in mid-request, and so age it into the generation that is seldom collected. These come by the clock.
"""

import asyncio
import gc
import sys

_EVERY_SECONDS = 0.5
#: A full collection stops every table, so it waits until the heap has grown by this factor.
_GROWTH = 1.1


async def collect() -> None:
    """Until cancelled. Start it once the site is loaded."""
    gc.collect()
    gc.freeze()  # What is loaded by now lives as long as the process.
    gc.set_threshold(50_000)
    settled = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_EVERY_SECONDS)
        gc.collect(1)
        if sys.getallocatedblocks() > settled * _GROWTH:
            gc.collect()
            settled = sys.getallocatedblocks()
