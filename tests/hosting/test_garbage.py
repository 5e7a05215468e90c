import asyncio
import gc
import weakref

import pytest

from icehouse.hosting import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def collecting(monkeypatch):
    monkeypatch.setattr(garbage, "_EVERY_SECONDS", 0)
    thresholds, task = gc.get_threshold(), asyncio.create_task(garbage.collect())
    gc.disable()
    await asyncio.sleep(0)
    yield
    task.cancel()
    gc.unfreeze()
    gc.set_threshold(*thresholds)
    gc.enable()


async def turns():
    for _ in range(3):
        await asyncio.sleep(0)


async def test_young_garbage_goes_at_once_and_old_when_the_heap_has_grown(collecting, monkeypatch):
    young, old = weakref.ref(Cycle()), weakref.ref(kept := Cycle())
    await turns()
    del kept
    await turns()
    assert (young(), bool(old())) == (None, True)
    monkeypatch.setattr(garbage, "_GROWTH", 0.5)
    await turns()
    assert old() is None
