"""Garbage collection that keeps both its pauses and the heap small.

Django leaves each request behind as a cycle. Collections that come by the count of objects fall
in mid-request, and so age it into the generation that is seldom collected. These come by the clock,
and less often while the heap is steady: moves leave no cycles, but much to walk through.
"""

import asyncio
import gc
import sys

_EVERY_SECONDS = 0.5
#: A longer wait would make a longer pause.
_MOST_ROUNDS = 4
#: By what factor the heap grows before a collection of the young, of all that is not frozen, and
#: of everything. The last stops a thousand tables for as long as a third of a second.
_YOUNG_AT, _NEW_AT, _ALL_AT = 1.02, 1.04, 1.3


async def collect() -> None:
    """Until cancelled. Start it once the site is loaded."""
    gc.set_threshold(50_000)
    after_young = after_new = after_all = _collect_and_freeze()
    while True:
        for _round in range(_MOST_ROUNDS):
            await asyncio.sleep(_EVERY_SECONDS)
            if sys.getallocatedblocks() > after_young * _YOUNG_AT:
                break
        gc.collect(1)
        if (after_young := sys.getallocatedblocks()) > after_all * _ALL_AT:
            gc.unfreeze()
            after_young = after_new = after_all = _collect_and_freeze()
        elif after_young > after_new * _NEW_AT:
            after_young = after_new = _collect_and_freeze()


def _collect_and_freeze() -> int:
    """What is frozen costs later collections nothing. Returns the heap's size."""
    gc.collect()
    gc.freeze()
    return sys.getallocatedblocks()
