"""The load generator. It knows nothing of the site that it drives, and every run is bounded."""

import asyncio
from contextlib import asynccontextmanager
from itertools import chain, count, islice
from random import Random
from statistics import median, quantiles
from time import perf_counter

import psutil

import games
from games import Position

_PATIENCE = 120
_AT_ONCE = 8
_SETTLING = 3
"""Seconds given to a site to finish noting who has connected, before it is timed."""


def random_games(game, length, seed):
    """The moves of one random game after another, each at least `length` moves long."""
    for number in count():
        rng, position, moves = Random(f"{seed} {number}"), Position.start(games.game(game)), []
        while len(moves) < length and not position.outcome:
            (seat,) = position.awaited
            moves.append(
                _quiet_move(position, seat, rng) if length > 30 else _any(position, seat, rng)
            )
            position = position.play({seat: moves[-1]}).position
        if len(moves) == length:
            yield moves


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
        self._reading = asyncio.create_task(self._read())

    def expect(self, sign):
        self._sign, self._arrival = sign, asyncio.get_running_loop().create_future()
        return self._arrival

    async def _read(self):
        async for message in self.socket:
            if self._sign and self._sign in message:
                self._sign = None
                self._arrival.set_result(perf_counter())
            elif message == "2":  # The peer's ping.
                await self.socket.send("3")

    def close(self):
        self._reading.cancel()
        self.socket.transport.abort()


class Game:
    """A table with both players connected."""

    def __init__(self, site, table, moves, players):
        self._site, self._table, self._moves = site, table, moves
        self.players, self.spectators = players, []
        self.turn = 0

    async def add_spectator(self):
        self.spectators.append(Listener(await self._site.connect(self._table, None)))

    async def move(self):
        """Milliseconds until the opponent, and until the last socket, has the next move."""
        mover, opponent = self.players[self.turn % 2], self.players[1 - self.turn % 2]
        sign = self._site.sign_of(self.turn)
        arrivals = [listener.expect(sign) for listener in (opponent, mover, *self.spectators)]
        message = self._site.move(self._table, self.turn, self._moves[self.turn])
        self.turn += 1
        sent = perf_counter()
        await mover.socket.send(message)
        async with asyncio.timeout(_PATIENCE):
            times = [(await arrival - sent) * 1000 for arrival in arrivals]
        return times[0], max(times)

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
        players = [Listener(await site.connect(table, seat)) for seat in (0, 1)]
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


async def throughput(sites, rounds=5):
    """Moves a second, with 100 tables that each move as soon as they may: the median round."""

    async def rate(tables):
        began = perf_counter()
        await asyncio.gather(*(table.play_on(30) for table in tables))
        return 30 * len(tables) / (perf_counter() - began)

    rates = []
    for number in range(rounds):
        async with seated(sites, 100, f"round {number} of {rounds}") as started:
            rates.append([await rate(tables) for tables in started])
    return _medians(rates)


async def latency(sites):
    """Median milliseconds until the opponent has a move, with nothing else going on."""
    times = []
    async with seated(sites, 30, "latency") as started:
        for twins in zip(*started, strict=True):
            times += zip(*[[await _one(table) for _ in range(30)] for table in twins], strict=True)
    return _medians(times)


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
        return await table.play_on(3, pause=10) + await table.play_on(4)

    rng = Random(0)
    timings = await asyncio.gather(*(play(table, rng.uniform(0, 10)) for table in tables))
    return [took for table in timings for took, _ in table]


async def crowd(site, servers):
    """1,000 tables, each moving every 10 s: the 99th percentile in ms, and then resident MB."""
    async with seated([site], 1000, "crowd", length=4) as (tables,):
        times = await play_slowly(tables)
        processes = [psutil.Process(server.pid) for server in servers]
        processes += [child for process in processes for child in process.children(recursive=True)]
        memory = sum(process.memory_info().rss for process in processes) / 2**20
    return quantiles(times, n=100)[98], memory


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
