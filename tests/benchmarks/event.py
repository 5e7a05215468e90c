"""Times a Swiss of 64 with 200 people on its wall, in one process on SQLite.

python -m tests.benchmarks.event
"""

import asyncio
import json
from statistics import median
from time import perf_counter

import httpx

from tests.benchmarks.load import Game, Listener, random_games
from tests.benchmarks.sites import Api, following
from tests.support.servers import Server

ENTRANTS, ONLOOKERS, MOVES = 64, 200, 28
_TABLES_TIMED = 4
_PAUSE = 0.1
_MAKE_PUBLIC = "from icehouse.clubs.models import Club; Club.objects.update(is_public=True)"


class Night:
    def __init__(self, http, server):
        self.http, self.server, self.site = http, server, Api(http, server)
        self.games = random_games("ambush", MOVES, 0)

    async def call(self, who, path, method="POST", **body):
        headers = {"authorization": f"Bearer {who}"} if who else {}
        url = f"{self.server.url}/api/v1/{path}"
        answer = await self.http.request(method, url, json=body, headers=headers)
        return answer.raise_for_status().json()

    async def gather_people(self):
        people = [await self.call(None, "people", name=f"P{n}") for n in range(ENTRANTS)]
        self.tokens = {person["id"]: person["token"] for person in people}
        self.organiser = people[0]["token"]
        club = await self.call(self.organiser, "clubs", name="Club")
        wish = {"game": "ambush", "format": "swiss", "rounds": 3, "first_move": 3600}
        clock = {"initial": 3600, "increment": 0}
        made = await self.call(
            self.organiser, f"clubs/{club['id']}/events", name="Night", clock=clock, **wish
        )
        self.id = made["id"]
        for token in self.tokens.values():
            await self.call(token, f"clubs/{club['id']}/members", invite=club["invite"])
            await self.call(token, f"events/{self.id}/entrants")
        self.server.shell(_MAKE_PUBLIC)

    async def onlooker(self):
        return Listener(await following(self.server, [f"wall:{self.id}"]))

    async def seat(self, table_id):
        players = (await self.call(None, f"tables/{table_id}", "GET"))["players"]
        table = table_id, [self.tokens[player["person"]] for player in players]
        return await self.game_at(table), table

    async def game_at(self, table):
        players = [Listener(await self.site.connect(table, seat)) for seat in (0, 1)]
        return Game(self.site, table, next(self.games), players)

    async def idle_game(self):
        clock = {"initial": 3600, "increment": 0}
        host = await self.call(None, "tables", game="ambush", seat=1, clock=clock)
        friend = await self.call(None, f"tables/{host['id']}/seats", invite=host["invite"])
        return await self.game_at((host["id"], [host["token"], friend["token"]]))


async def _move_time(games):
    await asyncio.sleep(3)
    return median([took for game in games for took, _all in await game.play_on(MOVES, _PAUSE)])


async def _run(server):
    async with httpx.AsyncClient(timeout=120) as http:
        night = Night(http, server)
        await night.gather_people()
        idle = await _move_time([await night.idle_game() for _ in range(_TABLES_TIMED)])
        wall = [await night.onlooker() for _ in range(ONLOOKERS)]

        shown = [each.expect("Round 1 of") for each in wall]
        started = perf_counter()
        state = await night.call(night.organiser, f"events/{night.id}/start")
        print(f"Round 1 is seated in {perf_counter() - started:.2f} s")
        print(f"  and on every wall in {max(await asyncio.gather(*shown)) - started:.2f} s")

        panels = [f"wall:{night.id}", *(f"tile:{table['id']}" for table in state["tables"])]
        for each in wall:  # As a wall's script does.
            await each.socket.send(json.dumps({"follow": panels}))
        seated = [await night.seat(table["id"]) for table in state["tables"]]
        busy = await _move_time([game for game, _table in seated[:_TABLES_TIMED]])
        print(f"A move takes {busy:.1f} ms, against {idle:.1f} ms idle: {busy / idle:.2f} times")

        shown = [each.expect("Round 2 of") for each in wall]
        for game, _table in seated:
            await game.players[0].socket.send(json.dumps({"turn": 0, "move": "leave"}))
        ended = perf_counter()
        late = max(await asyncio.gather(*shown)) - ended - 10
        print(f"Round 2 is on every wall {late:.2f} s after a countdown of 10 s from the last move")


if __name__ == "__main__":
    with Server() as site:
        asyncio.run(asyncio.wait_for(_run(site), 600))
