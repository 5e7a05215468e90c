"""The load generator. It knows nothing of the site that it drives, and every run is bounded."""

import asyncio
from contextlib import asynccontextmanager
from itertools import chain, count, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

import psutil

import games
from games import Match, Position

_PATIENCE = 120
_AT_ONCE = 8
#: As in static/js/table/mover.js.
_PREMOVE_AFTER = 0.25
_SETTLING = 3
"""Seconds given to a site to finish noting who has connected, before it is timed."""


class Step(NamedTuple):
    """One seat's move. While it is only sealed, `waiting` are the seats that still owe one."""

    seat: int
    turn: int
    move: str
    waiting: tuple[int, ...] = ()


def most_seats(game):
    return games.game(game).seat_counts[-1]


def random_games(game, length, seed):
    """The first `length` steps of one random game after another, with every seat taken."""
    start = Position.start(games.game(game), most_seats(game))
    for number in count():
        rng, match, turn, steps = Random(f"{seed} {number}"), Match(start), 0, []
        while len(steps) < length and match.waiting:
            seat = match.waiting[0]
            move = (_quiet_move if length > 30 else _any)(match.position, seat, rng)
            match, turns = match.submit(seat, move)
            steps.append(Step(seat, turn, move, () if turns else match.waiting))
            turn += len(turns)
        if len(steps) == length:
            yield steps


def _any(position, seat, rng):
    move, menu = "", position.menu(seat)
    while menu:
        choice = rng.choice(menu.choices)
        move, menu = move + choice.text, choice.then
    return move


def _quiet_move(position, seat, rng):
    """A long game needs few captures."""
    tries = [_any(position, seat, rng) for _ in range(4)]
    return min(tries, key=lambda move: sum(position.play({seat: move}).position.scores))


class Listener:
    """Reads a socket all the time, and notes when an expected message comes."""

    def __init__(self, socket):
        self.socket = socket
        self._sign = self._arrival = None
        #: The length of each expected message.
        self.sizes = []
        self._reading = asyncio.create_task(self._read())

    def expect(self, sign):
        self._sign, self._arrival = sign, asyncio.get_running_loop().create_future()
        return self._arrival

    async def _read(self):
        async for message in self.socket:
            if self._sign and self._sign in message:
                self._sign = None
                self._arrival.set_result(perf_counter())
                self.sizes.append(len(message.encode()))
            elif message == "2":  # The peer's ping.
                await self.socket.send("3")

    def say(self, message):
        if not self._reading.done():
            self._saying = asyncio.create_task(self.socket.send(message))

    def close(self):
        self._reading.cancel()
        self.socket.transport.abort()


class Game:
    """A table with all its players connected."""

    def __init__(self, site, table, moves, players):
        self._site, self._table, self._moves = site, table, moves
        self.players, self.spectators = players, []
        self.turn = 0
        self._wanting = None

    async def add_spectator(self):
        self.spectators.append(Listener(await self._site.connect(self._table, None)))

    async def move(self):
        """Milliseconds until the opponent, and until the last socket, has the next move."""
        step = self._moves[self.turn]
        others = [*self.players[step.seat :], *self.players[: step.seat - 1]]
        mover, sign = self.players[step.seat - 1], self._site.sign_of(step)
        arrivals = [listener.expect(sign) for listener in (*others, mover, *self.spectators)]
        message = self._site.move(self._table, step)
        self.turn += 1
        sent = perf_counter()
        await mover.socket.send(message)
        async with asyncio.timeout(_PATIENCE):
            times = [(await arrival - sent) * 1000 for arrival in arrivals]
        self._wait_as_a_page_would(mover)
        return times[0], max(times)

    def _wait_as_a_page_would(self, mover):
        """If the reply is slow to come, it asks for a premove's menu."""
        if self._wanting:
            self._wanting.cancel()
        if self._site.wants_premove and len(self.players) == 2:
            loop = asyncio.get_running_loop()
            self._wanting = loop.call_later(_PREMOVE_AFTER, mover.say, self._site.wants_premove)

    async def play_on(self, until, pause=0.0):
        timings = []
        while self.turn < until:
            timings.append(await self.move())
            if pause:
                await asyncio.sleep(pause)
        return timings


async def _few_at_a_time(steps):
    gate = asyncio.Semaphore(_AT_ONCE)

    async def take(step):
        async with gate:
            return await step

    return await asyncio.gather(*map(take, steps))


@asynccontextmanager
async def seated(sites, tables, seed, game="ambush", length=30):
    """For each site, the same so many games, each different, ready for their first move."""
    scripts = list(islice(random_games(game, length, seed), tables))

    async def sit(site, moves):
        table = await site.open_table(game)
        players = [Listener(await site.connect(table, seat)) for seat in range(most_seats(game))]
        return Game(site, table, moves, players)

    started = [await _few_at_a_time([sit(site, moves) for moves in scripts]) for site in sites]
    await asyncio.sleep(_SETTLING)
    try:
        yield started
    finally:
        for each in chain(*started):
            for listener in each.players + each.spectators:
                listener.close()
    await asyncio.sleep(2 * _SETTLING)


# A machine's speed drifts, so these take several sites, and interleave their runs.


async def throughput(sites, seed, game="ambush"):
    """Moves a second, with 100 tables that each move as soon as they may."""

    async def rate(tables):
        began = perf_counter()
        await asyncio.gather(*(table.play_on(30) for table in tables))
        return 30 * len(tables) / (perf_counter() - began)

    async with seated(sites, 100, f"throughput {seed}", game) as started:
        return [await rate(tables) for tables in started]


async def latency(sites, seed, game="ambush"):
    """With nothing else going on: median milliseconds until the opponent has a move, and the
    median bytes that a player is sent for one."""
    times = []
    async with seated(sites, 30, f"latency {seed}", game) as started:
        for twins in zip(*started, strict=True):
            times += zip(*[[await _one(table) for _ in range(30)] for table in twins], strict=True)
    players = [[player for table in tables for player in table.players] for tables in started]
    return _medians(times), [median(chain(*(each.sizes for each in some))) for some in players]


async def audience(sites):
    """Median milliseconds until the last of 1,000 spectators has a move."""
    async with seated(sites, 1, "audience") as started:
        tables = list(chain(*started))
        await _few_at_a_time([table.add_spectator() for table in tables for _ in range(1000)])
        await asyncio.sleep(_SETTLING)
        return _medians([[await _one(t, last=True) for t in tables] for _ in range(30)])


async def first_moves(sites):
    """Median milliseconds for a first move."""
    async with seated(sites, 100, "first") as started:
        return _medians([[await _one(t) for t in twins] for twins in zip(*started, strict=True)])


async def long_games(site):
    """Median milliseconds for move 1, and for move 200, of Quicksand."""
    async with seated([site, site], 60, "long", "quicksand", 200) as (new, old):
        await asyncio.gather(*(table.play_on(199) for table in old))
        return _medians([[await _one(t) for t in twins] for twins in zip(new, old, strict=True)])


async def play_slowly(tables):
    """Four moves at each table, 10 s apart: the milliseconds until the opponent has each."""

    async def play(table, delay):
        await asyncio.sleep(delay)
        return await table.play_on(table.turn + 3, pause=10) + await table.play_on(table.turn + 1)

    rng = Random(0)
    timings = await asyncio.gather(*(play(table, rng.uniform(0, 10)) for table in tables))
    return [took for table in timings for took, _ in table]


async def crowd(site, servers, runs):
    """1,000 tables, each moving every 10 s: the 99th percentile in ms, and then resident MB."""
    figures = []
    async with seated([site], 1000, "crowd", length=4 * runs) as (tables,):
        for _ in range(runs):
            times = await play_slowly(tables)
            processes = [psutil.Process(server.pid) for server in servers]
            processes += [child for each in processes for child in each.children(recursive=True)]
            memory = sum(process.memory_info().rss for process in processes) / 2**20
            figures.append((quantiles(times, n=100)[98], memory))
    return _medians(figures)


async def beside_lobby(sites, tabs, rounds=4):
    """The median and 90th percentile of a move, in ms, with so many lobby `tabs` on each site.

    Each site has 100 tables that move every 3 s. Once a round, another is opened and filled.
    """

    async def play(table, delay):
        await asyncio.sleep(delay)
        return await table.play_on(table.turn + 2, pause=3) + await table.play_on(table.turn + 1)

    rng, times = Random(0), [[] for _ in sites]
    async with seated(sites, 100, "lobby") as started:
        opening = [site.open_lobby() for site, n in zip(sites, tabs, strict=True) for _ in range(n)]
        listeners = [Listener(socket) for socket in await _few_at_a_time(opening)]
        await asyncio.sleep(_SETTLING)
        for _ in range(rounds):
            drawn = [listener.expect('"tile"') for listener in listeners]
            for site, tables, found in zip(sites, started, times, strict=True):
                playing = asyncio.gather(*(play(table, rng.uniform(0, 3)) for table in tables))
                await site.open_table("ambush")
                found += [took for timings in await playing for took, _ in timings]
            async with asyncio.timeout(_PATIENCE):  # Tabs that were told nothing would be cheap.
                await asyncio.gather(*drawn)
        for listener in listeners:
            listener.close()
    return [(median(found), quantiles(found, n=10)[8]) for found in times]


async def _one(table, *, last=False):
    """Milliseconds until the opponent, or else the last socket, has one more move."""
    (timing,) = await table.play_on(table.turn + 1, pause=0.1 if last else 0.005)
    return timing[last]


def _medians(rows):
    return [median(column) for column in zip(*rows, strict=True)]
