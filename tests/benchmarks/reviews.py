"""Times a class's reviews while it plays the computer, beside one game between two people.

python -m tests.benchmarks.reviews [--people 30]

Each pupil moves every few seconds, against the levels of the ladder in turn. All ask at once for
the review of a whole game of Ambush, and wait on its page. The site is one process on SQLite.
"""

import argparse
import asyncio
import json
import secrets
from itertools import cycle, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

import httpx
from websockets.asyncio.client import connect

import games
from games import Position
from games.bots import is_compiled, ladder
from tests.benchmarks.load import Game, Listener, random_games
from tests.benchmarks.sites import Pages, following
from tests.support.servers import Server

AMBUSH = games.game("ambush")
MOVES = 30
#: Seconds: the range of a pupil's thought, and the pause between the two people's moves.
_THOUGHT, _PAUSE = (2, 6), 0.25
_PATIENCE = 600


class Class:
    def __init__(self, http, server):
        self.http, self.server, self.site = http, server, Pages(http, server)
        self.games = random_games("ambush", MOVES, 0)
        self.bots_answers = []

    async def people_play(self, timings, *, pause=_PAUSE):
        """One whole game. Returns its table's id."""
        table = await self.site.open_table("ambush")
        players = [Listener(await self.site.connect(table, seat)) for seat in (0, 1)]
        game = Game(self.site, table, next(self.games), players)
        try:
            while game.turn < MOVES:
                timings.append((await game.move())[0])
                await asyncio.sleep(pause)
        finally:
            for player in players:
                player.close()
        return table[0].rpartition("/")[2]

    async def people_play_on(self, timings):
        while True:
            await self.people_play(timings)

    async def pupil_plays_on(self, level, rng):
        while True:
            wish = {"game": "ambush", "seat": 1, "bots": {"2": level}}
            made = await self.http.post(f"{self.server.url}/api/v1/tables", json=wish)
            table = made.raise_for_status().json()
            address = f"{self.server.socket_url}/api/v1/tables/{table['id']}/stream"
            headers = {"authorization": f"Bearer {table['token']}"}
            async with connect(address, additional_headers=headers, proxy=None) as socket:
                await self._play_bot(socket, rng)

    async def _play_bot(self, socket, rng):
        position = Position.start(AMBUSH)
        for turn in range(0, MOVES, 2):
            await asyncio.sleep(rng.uniform(*_THOUGHT))
            move = rng.choice(list(islice(position.menu(1).moves(), 200)))
            await socket.send(json.dumps({"turn": turn, "move": move}))
            sent = perf_counter()
            while (state := json.loads(await socket.recv()))["turn"] < turn + 2:
                pass
            self.bots_answers.append(perf_counter() - sent)
            position = position.play({1: move}).position.repeat(state["last_moves"]).position

    async def review(self, table_id):
        """Seconds from the press until the finished page has come."""
        url, token = f"{self.server.url}/review/{table_id}", secrets.token_hex(16)
        asked = perf_counter()
        await self.http.post(url, headers={"cookie": f"csrftoken={token}", "x-csrftoken": token})
        await self.http.get(url)
        async with await following(self.server, [name := f"review:{table_id}"]) as socket:
            while "done" not in json.loads(await socket.recv())["panels"][name]:
                pass
        assert "Who was winning" in (await self.http.get(url)).text
        return perf_counter() - asked


def _report(when, moves, answers):
    line = f"{when}: a move between people takes {median(moves):.1f} ms"
    line += f" (95th percentile {quantiles(moves, n=20)[-1]:.1f}, of {len(moves)})"
    print(line + (f"; a bot answers in {median(answers):.2f} s" if answers else ""))


async def _run(server, people):
    async with httpx.AsyncClient(timeout=120) as http:
        room = Class(http, server)
        finished = [await room.people_play([], pause=0) for _ in range(people)]
        idle, beside_bots, beside_reviews = [], [], []
        await asyncio.sleep(3)
        await room.people_play(idle)
        _report("Idle", idle, [])

        async with asyncio.TaskGroup() as group:
            levels = enumerate(islice(cycle(ladder(AMBUSH)), people))
            going = [
                group.create_task(room.pupil_plays_on(level, Random(n))) for n, level in levels
            ]
            await asyncio.sleep(_THOUGHT[1])
            for _ in range(2):
                await room.people_play(beside_bots)
            _report(f"Beside {people} games with bots", beside_bots, room.bots_answers)

            room.bots_answers.clear()
            going.append(group.create_task(room.people_play_on(beside_reviews)))
            waits = await asyncio.gather(*map(room.review, finished))
            for task in going:
                task.cancel()
        _report(f"And {people} reviews", beside_reviews, room.bots_answers)
        print(f"The first review took {min(waits):.1f} s, and the last {max(waits):.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--people", type=int, default=30)
    people = parser.parse_args().people
    print("The engine is", "compiled" if is_compiled() else "not compiled")
    with Server() as site:
        asyncio.run(asyncio.wait_for(_run(site, people), _PATIENCE))
