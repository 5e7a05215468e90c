"""Times Icehouse beside boardgame.io, on loopback. It needs Node.js and npm.

python -m tests.benchmarks.speed [moves] [crowd] [games] [lobby] [history] [cluster]
python -m tests.benchmarks.speed drift --against PATH
"""

import argparse
import asyncio
import resource
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

import httpx

from tests.benchmarks import load
from tests.benchmarks.sites import Api, Listed, Pages, Peer, PeerServer, Released
from tests.support.programs import ROOT
from tests.support.servers import Server, Worker
from tests.support.services import Postgres, Redis

SITES = {"boardgame.io": (PeerServer, Peer), "pages": (Server, Pages), "API": (Server, Api)}
RUNS = 3
MOVES = ("Move to opponent, median ms", "Bytes to a player, median", "Moves a second")
AUDIENCE = ("Last of 1,000 spectators, ms",)
CROWD = ("1,000 tables, 99th percentile ms", "1,000 tables, memory MB")
LOBBY = ("Move to opponent, median ms", "Move to opponent, 90th percentile")


async def moves(http):
    with ExitStack() as stack:
        sites = [drive(http, stack.enter_context(start())) for start, drive in SITES.values()]
        figures = await _time_moves(sites, with_audience=True)
    _compare(MOVES + AUDIENCE, dict(zip(SITES, figures, strict=True)))


async def games(http, against=None):
    """The other two games, beside a checkout of 0.2.0 if one is given."""
    with ExitStack() as stack:
        sites = {"this": Pages(http, stack.enter_context(Server()))}
        if against:
            sites = {"0.2.0": Released(http, stack.enter_context(_server_of(against))), **sites}
        for game in ("quicksand", "antshouse"):
            figures = await _time_moves([*sites.values()], game)
            _compare([f"{game}: {each}" for each in MOVES], dict(zip(sites, figures, strict=True)))


async def drift(http, against=None):
    """Ambush on pages, beside a checkout of an earlier commit of this version."""
    if against:
        with _server_of(against) as earlier, Server() as this:
            sites = {"earlier": Pages(http, earlier), "this": Pages(http, this)}
            figures = await _time_moves([*sites.values()])
        _compare(MOVES, dict(zip(sites, figures, strict=True)))


def _server_of(checkout):
    program = (sys.executable, checkout.resolve() / "manage.py")
    return Server(program=program, from_scratch=True, PYTHONPATH=checkout.resolve())


async def crowd(http):
    figures = {}
    for name, (start, drive) in SITES.items():
        with start() as server:
            figures[name] = await load.crowd(drive(http, server), [server], RUNS)
    _compare(CROWD, figures)


async def lobby(http):
    with Server() as idle, Server() as watched:
        figures = await load.beside_lobby([Listed(http, idle), Listed(http, watched)], (0, 1000))
    _compare(LOBBY, dict(zip(("no tabs", "1,000 lobby tabs"), figures, strict=True)))


async def history(http):
    with Server() as empty, Server() as full:
        fill = "from tests.benchmarks.history import load; load(100_000)"
        full.shell(f"import sys; sys.path.append({str(ROOT)!r}); {fill}")
        sites = Pages(http, empty), Pages(http, full)
        await load.throughput(sites, "warm")  # To warm them up.
        stored = dict(zip(("empty", "100,000 games"), await load.first_moves(sites), strict=True))
        _compare(["First move, ms"], {name: [time] for name, time in stored.items()})
        first, late = await load.long_games(sites[0])
        _compare(["Quicksand, ms"], {"move 1": [first], "move 200": [late]})


async def cluster(http):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        servers = [stack.enter_context(Server("--no-worker", **shared))]
        shared["ICEHOUSE_DATA_DIR"] = servers[0].data_dir
        servers.append(stack.enter_context(Server("--no-worker", **shared)))
        stack.enter_context(Worker(**shared))
        site = Pages(http, *servers)
        figures = (await _time_moves([site], with_audience=True))[0]
        figures += await load.crowd(site, servers, RUNS)
    _compare(MOVES + AUDIENCE + CROWD, {"two processes": figures})


async def _time_moves(sites, game="ambush", *, with_audience=False):
    """For each site, the median of each measure over the runs."""
    await load.throughput(sites, "warm", game)
    found = []
    for run in range(RUNS):
        measures = [*await load.latency(sites, run, game), await load.throughput(sites, run, game)]
        measures += [await load.audience(sites)] if with_audience else []
        found.append(list(zip(*measures, strict=True)))
    return [[*map(median, zip(*site, strict=True))] for site in zip(*found, strict=True)]


def _compare(measures, figures):
    """Print a table. Each column after the first also gives its ratio to the first."""
    print("\n" + " " * 40 + "".join(f"{name:>20}" for name in figures))
    for measure, base, *others in zip(measures, *figures.values(), strict=True):
        cells = [f"{base:.2f}", *(f"{value:.2f} ({value / base:.2f}x)" for value in others)]
        print(f"{measure:<40}" + "".join(f"{cell:>20}" for cell in cells), flush=True)


async def _run(parts):
    async with httpx.AsyncClient(timeout=120, trust_env=False) as http:
        for part in parts:
            await part(http)


def main():
    parts = {part.__name__: part for part in (moves, crowd, games, drift, lobby, history, cluster)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; by default, all")
    parser.add_argument("--against", type=Path, help="a checkout, for `games` or `drift`")
    asked = parser.parse_args()
    chosen = asked.parts or list(parts)
    parts |= {part.__name__: partial(part, against=asked.against) for part in (games, drift)}
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part named {unknown.pop()}")
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    asyncio.run(_run([parts[name] for name in chosen]))


if __name__ == "__main__":
    main()
