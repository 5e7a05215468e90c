"""What each trick below the frameworks buys: the site with it, and the same site without.

python -m tests.benchmarks.tricks [TRICK ...]

It counts the server's processor time, interleaved, so other load matters little.
"""

import asyncio
import resource
import sys
from contextlib import ExitStack
from statistics import median

import httpx
import psutil

from tests.benchmarks import load
from tests.benchmarks.sites import Pages
from tests.support.programs import ROOT
from tests.support.servers import Server

_ORM = """
from icehouse.lib import rows
def fetch(model, field, value, lock=False):
    found = model._base_manager.filter(**{field: value})
    return list(found.select_for_update() if lock else found)
def update(row, names, guards=()):
    where, params = [g.sql for g in guards], [value for g in guards for value in g.values]
    found = type(row)._base_manager.filter(pk=row.pk).extra(where=where, params=params)
    return bool(found.update(**{name: getattr(row, name) for name in names}))
rows.fetch, rows.update = fetch, update
rows.insert = lambda new: new and type(new[0]).objects.bulk_create(new)
"""
_QUEUED_WRITES = """
from icehouse.hosting import server
server.BoundedSocket.sendData = lambda self, data, *_: self.transport.write(data)
"""


async def processor_time(sites, servers, tables, spectators):
    """Milliseconds of the server's processor time for each move: the median of six rounds."""
    rounds = [[] for _ in sites]
    async with load.seated(sites, tables, "tricks") as started:
        for table in (table for each in started for table in each):
            for _ in range(spectators):
                await table.add_spectator()
        for until in range(5, 31, 5):
            for games, server, times in zip(started, servers, rounds, strict=True):
                before = sum(psutil.Process(server.pid).cpu_times()[:2])
                await asyncio.gather(*(game.play_on(until) for game in games))
                spent = sum(psutil.Process(server.pid).cpu_times()[:2]) - before
                times.append(spent * 1000 / (5 * tables))
    return [median(times) for times in rounds]


async def busy_tables(sites, servers):
    return await processor_time(sites, servers, tables=20, spectators=0)


async def large_audience(sites, servers):
    return await processor_time(sites, servers, tables=1, spectators=500)


TRICKS = {
    "compiled-queries": (_ORM, [busy_tables]),
    "direct-writes": (_QUEUED_WRITES, [busy_tables, large_audience]),
}


def _server(change):
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{change}\n"
    return Server(program=(sys.executable, "-c", code + "from icehouse.cli import main; main()"))


async def _compare(name):
    undo, measures = TRICKS[name]
    async with httpx.AsyncClient(timeout=120, trust_env=False) as http:
        with ExitStack() as stack:
            servers = [stack.enter_context(_server(change)) for change in ("", undo)]
            for measure in measures:
                tricky, plain = await measure([Pages(http, each) for each in servers], servers)
                figures = f"{tricky:.1f} with, {plain:.1f} without: saves {1 - tricky / plain:.0%}"
                print(f"{name}, {measure.__name__}: {figures}", flush=True)


if __name__ == "__main__":
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    for trick in sys.argv[1:] or TRICKS:
        asyncio.run(_compare(trick))
