"""Where the server's processor time goes, step by step.

python -m tests.benchmarks.steps [alone] [busy] [crowd] [--api]
"""

import argparse
import asyncio
import json
import os
import resource
import signal
import sys
from collections.abc import Sequence
from typing import Any

import httpx

from tests.benchmarks import load
from tests.benchmarks.sites import Api, Pages
from tests.support.programs import ROOT
from tests.support.servers import Server

_REST = "The event loop, changes of thread, the rest"


async def alone(games: Sequence[load.Game]) -> None:
    for game in games:
        await game.play_on(30, pause=0.005)


async def busy(games: Sequence[load.Game]) -> None:
    await asyncio.gather(*(game.play_on(30) for game in games))


#: How each load is played, at how many tables.
LOADS = {"alone": (alone, 20), "busy": (busy, 100), "crowd": (load.play_slowly, 1000)}


async def _readings(server: Server) -> Any:
    """What the stopwatches have counted since they were last read."""
    file = server.data_dir / "readings.json"
    file.unlink(missing_ok=True)
    os.kill(server.pid, signal.SIGUSR1)
    async with asyncio.timeout(30):
        while not file.exists():
            await asyncio.sleep(0.05)
    return json.loads(file.read_text())


def _print(name: str, moves: int, total: float, steps: dict[str, list[float]]) -> None:
    print(f"\n{name}: {total / moves:.2f} ms for each of {moves} moves")
    print(f"{'':<44}{'share':>7}{'longest, ms':>13}{'over 5 ms':>11}")
    for step, times in sorted(steps.items(), key=lambda item: -sum(item[1])):
        long = sum(time > 5 for time in times)
        print(f"{step:<44}{sum(times) / total:>7.1%}{max(times):>13.1f}{long:>11}")
    print(f"{_REST:<44}{1 - sum(map(sum, steps.values())) / total:>7.1%}", flush=True)


async def _run(names: Sequence[str], drive: type[Pages]) -> None:
    program = (sys.executable, "-m", "tests.benchmarks.stopwatches")
    async with httpx.AsyncClient(timeout=120, trust_env=False) as http:
        with Server(program=program, PYTHONPATH=ROOT) as server:
            sites = [drive(http, server)]
            async with load.seated(sites, 20, "warming up") as (games,):
                await busy(games)
            for name in names:
                play, tables = LOADS[name]
                async with load.seated(sites, tables, name) as (games,):
                    await _readings(server)
                    await play(games)
                    _print(name, sum(game.turn for game in games), **await _readings(server))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("loads", nargs="*", help=f"any of {', '.join(LOADS)}; by default, all")
    parser.add_argument("--api", action="store_true", help="play over the API's stream")
    asked = parser.parse_args()
    if unknown := set(asked.loads) - set(LOADS):
        parser.error(f"there is no load named {unknown.pop()}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    asyncio.run(_run(asked.loads or list(LOADS), Api if asked.api else Pages))


if __name__ == "__main__":
    main()
