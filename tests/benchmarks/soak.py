"""Plays round after round of new games on one real server, and reports its memory after each.

python -m tests.benchmarks.soak [--rounds N] [--small-caches]

It exits with 1 if memory has not levelled off.
"""

import argparse
import asyncio
import re
import sys
from itertools import islice
from statistics import linear_regression

import httpx
import psutil

from tests.benchmarks import load
from tests.benchmarks.sites import Pages
from tests.support.programs import ROOT
from tests.support.servers import Server

GAMES = ("ambush", "quicksand")
TABLES = 10
MOVES = 20
#: Of memory, over the second half of the run.
MOST_GROWTH = 0.02
#: The site's caches take thousands of games to fill, and until then they would hide a leak.
_WITH_SMALL_CACHES = f"""
import functools, sys
sys.path.insert(0, {str(ROOT)!r})
real = functools.lru_cache
def small(maxsize=128, typed=False):
    return real(min(maxsize, 64) if isinstance(maxsize, int) else maxsize, typed)
functools.lru_cache = small
from icehouse.cli import main
main()
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=40, choices=range(4, 1001), metavar="N")
    parser.add_argument("--small-caches", action="store_true", help="of 64 entries at most")
    asked = parser.parse_args()
    small = {"program": (sys.executable, "-c", _WITH_SMALL_CACHES)} if asked.small_caches else {}
    with Server(**small) as server:
        sizes = asyncio.run(_soak(server, asked.rounds))
        assert "Traceback" not in server.log, server.log
    later = sizes[len(sizes) // 2 :]
    growth = linear_regression(range(len(later)), later).slope * len(later)
    print(f"Over the last {len(later)} rounds: {growth:+.1f} MB, or {growth / later[0]:+.1%}.")
    sys.exit(growth / later[0] > MOST_GROWTH)


async def _soak(server, rounds):
    sizes, process = [], psutil.Process(server.pid)
    async with httpx.AsyncClient(base_url=server.url, timeout=120, trust_env=False) as http:
        site = Pages(http, server)
        print(f"{'Games':>6}{'Resident MB':>13}{'Threads':>9}{'Open files':>12}")
        for number in range(1, rounds + 1):
            for key in GAMES:
                scripts = islice(load.random_games(key, MOVES, f"soak {number}"), TABLES)
                played = await asyncio.gather(*(_play(http, site, key, each) for each in scripts))
                await _look_over(http, *played[0])
            sizes.append(process.memory_info().rss / 2**20)
            held = f"{sizes[-1]:>13.1f}{process.num_threads():>9}{process.num_fds():>12}"
            print(f"{number * TABLES * len(GAMES):>6}{held}", flush=True)
    return sizes


async def _play(http, site, key, moves):
    """Two new guests play before a spectator, chat and resign. Returns the table and its host."""
    table = path, (host, _friend) = await site.open_table(key)
    players = [load.Listener(await site.connect(table, seat)) for seat in (0, 1)]
    playing = load.Game(site, table, moves, players)
    await playing.add_spectator()
    await playing.play_on(len(moves))
    token = re.search("csrftoken=([^;]+)", host)[1]
    headers = {"cookie": host, "x-csrftoken": token}
    for form in ({"action": "chat", "text": f"Well played at {path}"}, {"action": "resign"}):
        await http.post(path, data=form, headers=headers)
    http.cookies.clear()
    for listener in players + playing.spectators:
        listener.close()
    return path, headers


async def _look_over(http, path, headers):
    replay = path.replace("/t/", "/replay/")
    record = (await http.get(f"{replay}.ice")).text
    assert "[Ending " in record, record
    imported = await http.post("/import", data={"record": record}, headers=headers)
    for page in (path, f"{replay}?as=reel", imported.headers["location"], "/games", "/lobby"):
        (await http.get(page, headers=headers)).raise_for_status()
    http.cookies.clear()


if __name__ == "__main__":
    main()
