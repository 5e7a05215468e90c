"""Edits a study of 2,000 moves that 200 people follow, and times live moves elsewhere meanwhile.

python -m tests.benchmarks.study [GAME] [SECONDS BETWEEN EDITS]

The followers are signed in, and read in three languages. One process, on SQLite.
"""

import asyncio
import json
import sys
from collections import defaultdict
from statistics import median, quantiles
from time import perf_counter

import httpx
from websockets.asyncio.client import connect

from tests.benchmarks.event import MOVES, Night
from tests.support.servers import Server

FOLLOWERS, TREE, ROUNDS = 200, 2000, 3
_LANGUAGES = ("en", "fr", "pl")
_TOKEN = "x" * 32
_LAY = """
import json
from random import Random
from icehouse.people.guests import new_guest
from icehouse.study.studies.reading import read_study
from tests.rivals.games import client_of
from tests.study.trees import edits, large_study
people = [new_guest(f"P{{number}}") for number in range({followers} + 1)]
study, rng = large_study(people[0], "{game}", {tree}), Random(0)
analysis = read_study(study).analysis
cookies = ["; ".join(f"{{n}}={{c.value}}" for n, c in client_of(p).cookies.items()) for p in people]
print(json.dumps([study.id, cookies, [edit for _ in range(80) for edit in edits(analysis, rng)]]))
"""


class Follower:
    @classmethod
    async def open(cls, server, study_id, cookie, language):
        self = cls()
        self.heard, self.heard_at = 0, 0.0
        self.socket = await connect(
            f"{server.socket_url}/live?language={language}",
            additional_headers={"cookie": cookie},
            origin=server.url,
            max_size=None,
            ping_interval=None,
            proxy=None,
        )
        await self.socket.send(json.dumps({"follow": [f"study:{study_id}", "header:"]}))
        while '"moves"' not in await self.socket.recv():
            pass
        self.reading = asyncio.create_task(self._read())
        return self

    async def _read(self):
        async for message in self.socket:
            self.heard, self.heard_at = self.heard + len(message.encode()), perf_counter()


class Presenter:
    def __init__(self, http, url, cookie, edits, pause):
        self._http, self._url, self._edits, self._pause = http, url, iter(edits), pause
        self._headers = {
            "cookie": f"{cookie}; csrftoken={_TOKEN}",
            "x-csrftoken": _TOKEN,
            "x-parts": "node",
        }
        self.sent, self.delays = defaultdict(list), []

    async def edit_until(self, stop, followers):
        while not stop.is_set():
            kind, node, fields = next(self._edits)
            for each in followers:
                each.heard = 0
            began = perf_counter()
            url = f"{self._url}?node={node}"
            (await self._http.post(url, data=fields, headers=self._headers)).raise_for_status()
            await asyncio.sleep(self._pause - (perf_counter() - began))
            if all(each.heard for each in followers):
                self.sent[kind].append(max(each.heard for each in followers))
                self.delays.append(max(each.heard_at for each in followers) - began)


async def _move_times(night):
    games = [await night.idle_game() for _ in range(4)]
    return [took for game in games for took, _all in await game.play_on(MOVES, 0.1)]


async def _run(server, game, pause):
    laid = server.shell(_LAY.format(game=game, followers=FOLLOWERS, tree=TREE))
    study_id, (owner, *cookies), edits = json.loads(laid)
    idle, busy = [], []
    async with httpx.AsyncClient(timeout=120) as http:
        night = Night(http, server)
        presenter = Presenter(http, f"{server.url}/study/{study_id}", owner, edits, pause)
        for _ in range(ROUNDS):
            await asyncio.sleep(2)
            idle += await _move_times(night)
            opening = (
                Follower.open(server, study_id, cookie, _LANGUAGES[number % 3])
                for number, cookie in enumerate(cookies)
            )
            followers, stop = await asyncio.gather(*opening), asyncio.Event()
            await asyncio.sleep(2)
            editing = asyncio.create_task(presenter.edit_until(stop, followers))
            busy += await _move_times(night)
            stop.set()
            await editing
            await asyncio.gather(*(each.socket.close() for each in followers))
    for kind, sizes in presenter.sent.items():
        print(f"{kind:8} sends each at most {max(sizes):5} bytes, in {len(sizes)} edits")
    print(
        f"The last follower has an edit in {1000 * median(presenter.delays):.0f} ms, at the median"
    )
    for name, measure in (
        ("median", median),
        ("90th percentile", lambda t: quantiles(t, n=10)[-1]),
    ):
        ratio = measure(busy) / measure(idle)
        print(f"A move, {name}: {measure(busy):.1f} ms, {ratio:.2f} times {measure(idle):.1f} idle")


if __name__ == "__main__":
    chosen, seconds = [*sys.argv[1:], *["quicksand", "1"][len(sys.argv) - 1 :]]
    with Server() as site:
        asyncio.run(_run(site, chosen, float(seconds)))
