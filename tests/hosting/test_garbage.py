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


async def test_the_older_garbage_is_the_more_the_heap_must_grow_before_it_goes(
    collecting, monkeypatch
):
    kept = [Cycle(), Cycle()]
    young, older, oldest = map(weakref.ref, [Cycle(), *kept])
    monkeypatch.setattr(garbage, "_YOUNG_AT", 0.5)
    await turns()
    del kept[0]
    await turns()
    assert [bool(each()) for each in (young, older, oldest)] == [False, True, True]
    monkeypatch.setattr(garbage, "_NEW_AT", 0.5)
    await turns()
    del kept[0]
    await turns()
    assert [bool(each()) for each in (older, oldest)] == [False, True]
    monkeypatch.setattr(garbage, "_ALL_AT", 0.5)
    await asyncio.sleep(0)
    await asyncio.sleep(0)
    assert oldest() is None


async def test_while_the_heap_is_steady_the_young_wait_but_not_for_long(collecting):
    async def rounds_survived():
        young = weakref.ref(Cycle())
        for number in range(10):
            if young() is None:
                return number
            await asyncio.sleep(0)
        return None

    await rounds_survived()
    assert await rounds_survived() == 4
