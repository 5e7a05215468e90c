"""The sites that the load generator drives, behind one small interface."""

import asyncio
import json
import os
import re
import secrets
import shutil
import subprocess
from pathlib import Path

from websockets.asyncio.client import connect

from tests.benchmarks.load import most_seats
from tests.support.programs import ROOT, Process, free_port

_OPTIONS = {"compression": None, "ping_interval": None, "proxy": None, "open_timeout": 120}


class Pages:
    """Icehouse as browsers use it: its forms, its cookies, and the socket that carries HTML.

    With several servers, the seats connect to different ones.
    """

    terms = {}
    socket_path = "/live?table={}"
    wants_premove = json.dumps({"wants": "premove"})

    def __init__(self, http, *servers):
        self._http, self._servers = http, servers

    async def open_table(self, game):
        url, seats = self._servers[0].url, most_seats(game)
        terms = {"seat": 1, "seats": seats, **self.terms}
        host, created = await self._submit(f"{url}/new/{game}", terms)
        path = created.headers["location"]
        page = await self._http.get(url + path, headers={"cookie": host})
        invite = re.search(r'value="http[^"]*(/join/[^"]+)"', page.text)[1]
        return path, [host, *[(await self._submit(url + invite, {}))[0] for _ in range(1, seats)]]

    async def _submit(self, url, fields):
        token = secrets.token_hex(16)
        headers = {"cookie": f"csrftoken={token}", "x-csrftoken": token}
        response = await self._http.post(url, data=fields, headers=headers)
        self._http.cookies.clear()
        return "; ".join(map("=".join, response.cookies.items())), response

    async def connect(self, table, seat):
        path, cookies = table
        server = self._servers[(seat or 0) % len(self._servers)]
        headers = {} if seat is None else {"cookie": cookies[seat]}
        url = server.socket_url + self.socket_path.format(path[3:])
        return await _greeted(url, headers, origin=server.url)

    def move(self, table, step):
        return json.dumps({"id": f"move-{step.turn}", "turn": step.turn, "move": step.move})

    def sign_of(self, step):
        """What a message holds once it tells of this step."""
        if step.waiting:
            return f'"waiting":[{",".join(map(str, step.waiting))}]'
        return f'"turn":{step.turn + 1},'


class Released(Pages):
    """The pages of version 0.2.0."""

    socket_path = "/t/{}/live"
    wants_premove = None


class Listed(Pages):
    """The same, with every table in the lobby."""

    terms = {"listed": "on", "open_to_anyone": "on"}
    _lobby = None

    async def open_lobby(self):
        server = self._servers[0]
        self._lobby = self._lobby or asyncio.ensure_future(self._http.get(f"{server.url}/lobby"))
        return await following(server, re.findall(r'data-panel="(.*?)"', (await self._lobby).text))


class Api(Pages):
    """Icehouse as programs use it."""

    wants_premove = None

    async def open_table(self, game):
        tables = f"{self._servers[0].url}/api/v1/tables"
        terms = {"game": game, "name": "A", "seat": 1, "seats": most_seats(game)}
        players = [host := (await self._http.post(tables, json=terms)).json()]
        while len(players) < terms["seats"]:
            asking = {"invite": host["invite"], "name": "B"}
            players += [(await self._http.post(f"{tables}/{host['id']}/seats", json=asking)).json()]
        return host["id"], [player["token"] for player in players]

    async def connect(self, table, seat):
        table_id, tokens = table
        server = self._servers[(seat or 0) % len(self._servers)]
        headers = {} if seat is None else {"authorization": f"Bearer {tokens[seat]}"}
        return await _greeted(f"{server.socket_url}/api/v1/tables/{table_id}/stream", headers)


class Peer:
    """boardgame.io, whose game takes any free cell: move N takes cell N."""

    wants_premove = None

    def __init__(self, http, server):
        self._http, self._server = http, server

    async def open_table(self, game):
        games = f"{self._server.url}/games/place"
        match = (await self._http.post(f"{games}/create", json={"numPlayers": 2})).json()["matchID"]
        credentials = []
        for seat in "01":
            asking = {"playerID": seat, "playerName": seat}
            joined = await self._http.post(f"{games}/{match}/join", json=asking)
            credentials.append(joined.json()["playerCredentials"])
        return match, credentials

    async def connect(self, table, seat):
        match, credentials = table
        socket = await _greeted(f"{self._server.socket_url}/socket.io/?EIO=4&transport=websocket")
        await socket.send("40/place,")
        await socket.recv()
        who = [None, None] if seat is None else [str(seat), credentials[seat]]
        await socket.send(_event("sync", match, *who, 2))
        while not (await socket.recv()).startswith('42/place,["sync"'):
            pass
        return socket

    def move(self, table, step):
        (match, credentials), seat, turn = table, step.seat - 1, step.turn
        who = {"playerID": str(seat), "credentials": credentials[seat]}
        action = {"type": "MAKE_MOVE", "payload": {"type": "place", "args": [turn], **who}}
        return _event("update", action, turn, match, str(seat))

    def sign_of(self, step):
        return f'"_stateID":{step.turn + 1}'


class PeerServer(Process):
    """boardgame.io with its flat-file store. It is installed with npm on first use."""

    ready = "App serving on"

    def __init__(self):
        super().__init__()
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.socket_url = f"ws://127.0.0.1:{self.port}"
        self._home = ROOT / ".tools" / "peer"
        shutil.copytree(Path(__file__).with_name("peer"), self._home, dirs_exist_ok=True)
        if not (self._home / "node_modules").exists():
            subprocess.run(["npm", "install", "--no-audit", "--silent"], cwd=self._home, check=True)

    def command(self):
        return ["node", self._home / "server.js", str(self.port), self.folder / "store"]

    def options(self):
        return {"env": os.environ | {"NODE_ENV": "production"}}


async def following(server, panels):
    socket = await _greeted(f"{server.socket_url}/live", origin=server.url)
    await socket.send(json.dumps({"follow": panels}))
    return socket


async def _greeted(url, headers=None, **options):
    socket = await connect(url, additional_headers=headers, **_OPTIONS, **options)
    await socket.recv()
    return socket


def _event(*parts):
    return "42/place," + json.dumps(parts)
