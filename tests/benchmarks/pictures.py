"""Times a game between two people while pictures and animations are being drawn.

python -m tests.benchmarks.pictures [--readers 8]

Each reader asks for one new picture after another, and two more ask for animations, with the
rate limits off. So both of the site's drawing programs are always at work. The site is one
process on SQLite.
"""

import argparse
import asyncio
from itertools import product
from statistics import median, quantiles
from time import perf_counter

import httpx

from tests.benchmarks.reviews import MOVES, Class
from tests.support.servers import Server

_FINISHED_GAMES, _ROUNDS = 30, 3
_FACINGS = (0, 90, 180, 270)
_PATIENCE = 600


async def _read(http, addresses, waits):
    for address in addresses:
        asked = perf_counter()
        (await http.get(address)).raise_for_status()
        waits.append(perf_counter() - asked)
    raise RuntimeError("Every picture has been drawn, so the site would be idle.")


def _report(when, moves):
    slow = quantiles(moves, n=20)[-1]
    print(
        f"{when}: a move takes {median(moves):.1f} ms (95th percentile {slow:.1f}, of {len(moves)})"
    )


async def _run(server, readers):
    async with httpx.AsyncClient(timeout=120) as http:
        room = Class(http, server)
        ids = [await room.people_play([], pause=0) for _ in range(_FINISHED_GAMES)]
        games = [f"{server.url}/replay/{each}" for each in ids]
        moves = product(_FACINGS, range(MOVES, 4, -1), games)
        stills = (f"{game}/{ply}/picture.png?facing={facing}" for facing, ply, game in moves)
        films = (f"{game}.gif?facing={facing}" for facing, game in product(_FACINGS, games))
        idle, busy, pictures, animations = [], [], [], []
        for _ in range(_ROUNDS):  # In turns, so that any other load weighs on both alike.
            await asyncio.sleep(5)
            await room.people_play(idle)
            async with asyncio.TaskGroup() as group:
                work = [(stills, pictures)] * readers + [(films, animations)] * 2
                reading = [group.create_task(_read(http, *each)) for each in work]
                await room.people_play(busy)
                for task in reading:
                    task.cancel()
        _report("Idle", idle)
        _report("While drawing", busy)
        for kind, waits in (("pictures", pictures), ("animations", animations)):
            print(f"{len(waits)} {kind} came, each in {median(waits or [0]):.1f} s with its wait")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--readers", type=int, default=8)
    with Server() as site:
        asyncio.run(asyncio.wait_for(_run(site, parser.parse_args().readers), _PATIENCE))
