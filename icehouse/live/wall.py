"""Many boards over one socket. Each is what a spectator sees, so a wall holds no secret."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.utils.safestring import SafeString

from icehouse.lib.background import spawn
from icehouse.live.feeds import Feed
from icehouse.live.hub import hub
from icehouse.live.pacing import paced
from icehouse.live.tiles import tile
from icehouse.live.topics import TopicSocket
from icehouse.people.sessions import SignIn
from icehouse.tables.models import Entry, Table
from icehouse.tables.presenters.frame import times

MOST_TILES = 100
#: Seconds between two rounds of tiles, for each socket written to: a second for 1,000 of them.
_REST_PER_SOCKET = 0.001


class TileFeed(Feed):
    _drawn: tuple[int, SafeString] | None = None

    def snapshot(self, table: Table, now: int) -> str:
        if not self._drawn or self._drawn[0] != table.version:
            self._drawn = (table.version, tile(table))
        return json.dumps({"table": table.id, "tile": self._drawn[1], **times(table, now)})

    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str | None:
        is_same = self._drawn and self._drawn[0] == table.version
        return None if is_same and entries else self.snapshot(table, now)


class WallSocket(TopicSocket):
    """Its message is JSON with a list of ids, `tables`. Each of those is then sent live.

    They come as `{"tiles": [[age, news], ...]}`, where the clocks were read `age` ms ago.
    """

    _wanted: frozenset[str] = frozenset()

    async def show(self, message: str) -> None:
        await super().show(message)
        if self.is_open:
            self._follow(_tables_in(message))

    def leave(self) -> None:
        super().leave()
        self._follow(frozenset())

    def _follow(self, wanted: frozenset[str]) -> None:
        before, self._wanted = self._wanted, wanted
        for table_id in before - wanted:
            _walls.remove(self, table_id)
        for table_id in wanted - before:
            _walls.add(self, table_id)


class _Onlooker:
    """The one place in a table's room of all the walls that show it in one language.

    It is nobody, and is not counted.
    """

    feed: type[Feed] = TileFeed
    person_id: int | None = None
    sign_in: SignIn | None = None
    is_admin = is_counted = is_looking = False

    def __init__(self, table_id: str, language: str) -> None:
        self.table_id, self.language = table_id, language
        self.sockets: set[WallSocket] = set()
        self.news, self._heard_at = "", 0.0

    async def enter(self) -> None:
        try:
            await hub.admit(self.table_id, self, as_it_stands=True)
        except Exception as error:
            for socket in list(self.sockets):
                await socket.turn_away(error)
        if not self.sockets:  # The walls have moved on, or closed, meanwhile.
            hub.release(self.table_id, self)

    async def deliver(self, message: str) -> None:
        self.news, self._heard_at = message, time.monotonic()
        _walls.send(self, self.sockets)

    async def dismiss(self) -> None:
        """It has no sign-in to lapse."""

    def with_age(self) -> str:
        return f"[{(time.monotonic() - self._heard_at) * 1000:.0f},{self.news}]"


class _Walls:
    """This process's walls. A move only marks its tile as due, and tiles go out in rounds.

    So a table costs its players the same however many walls show it. The more walls there are,
    the rarer the rounds, and a tile that changed twice meanwhile is sent once.
    """

    def __init__(self) -> None:
        self._onlookers: dict[tuple[str, str], _Onlooker] = {}
        self._due: defaultdict[WallSocket, set[_Onlooker]] = defaultdict(set)
        self._task: asyncio.Task[None] | None = None

    def add(self, socket: WallSocket, table_id: str) -> None:
        if not (onlooker := self._onlookers.get(key := (table_id, socket.language))):
            onlooker = self._onlookers[key] = _Onlooker(*key)
            spawn(onlooker.enter())
        onlooker.sockets.add(socket)
        if onlooker.news:
            self.send(onlooker, [socket])

    def remove(self, socket: WallSocket, table_id: str) -> None:
        """A tile that is due still goes out, since it may show how its game ended."""
        onlooker = self._onlookers[table_id, socket.language]
        onlooker.sockets.remove(socket)
        if not onlooker.sockets:
            del self._onlookers[table_id, socket.language]
            hub.release(table_id, onlooker)

    def send(self, onlooker: _Onlooker, sockets: Iterable[WallSocket]) -> None:
        for socket in sockets:
            self._due[socket].add(onlooker)
        if self._task is None or self._task.done():
            self._task = spawn(self._work())

    async def _work(self) -> None:
        while self._due:
            due, self._due = self._due, defaultdict(set)
            messages: dict[frozenset[_Onlooker], str] = {}
            async for socket, onlookers in paced(due.items()):
                if (key := frozenset(onlookers)) not in messages:
                    messages[key] = f'{{"tiles":[{",".join(each.with_age() for each in key)}]}}'
                if socket.is_open:
                    await socket.deliver(messages[key])
            await asyncio.sleep(len(due) * _REST_PER_SOCKET)


@lru_cache(maxsize=16)
def _tables_in(message: str) -> frozenset[str]:
    return frozenset(json.loads(message)["tables"][:MOST_TILES])


_walls = _Walls()
