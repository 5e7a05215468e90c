"""This process's rooms, and the heartbeat that keeps them true."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from typing import Any

from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from icehouse.lib.background import repeat, spawn
from icehouse.lib.database import OUTAGES
from icehouse.lib.failures import Failures
from icehouse.lib.topics import seats_topic, table_topic
from icehouse.live.command_queue import command_queue
from icehouse.live.pacing import paced, portions
from icehouse.live.relay import relay
from icehouse.live.room import Listener, Room
from icehouse.live.sign_ins import dismiss_lapsed
from icehouse.live.subscriptions import subscriptions
from icehouse.tables.models import Entry, Pulse, Table
from icehouse.tables.selectors import clock_time, revisions
from icehouse.tables.services import presence
from icehouse.tables.services.moves import Held
from icehouse.tables.services.presence import Attendance

#: Seconds. A lost announcement delays a change by this much at most.
HEARTBEAT = 1.0
_SWEEP_SECONDS = 5.0
_NOBODY = Attendance()


class Hub:
    """Fans each change out: to its table's room, and to the panels that show it."""

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._rooms: dict[str, Room] = {}
        #: What the database was last told of who is here, by place. `None` if it may differ.
        self._reported: dict[str, Attendance | None] = {}
        #: When a heartbeat was last stored, on the monotonic clock.
        self.last_beat = time.monotonic()

    def start(self) -> None:
        """Call it on the server's loop; again does nothing."""
        if self._tasks:
            return
        self._server, self._loop = secrets.token_hex(8), asyncio.get_running_loop()
        self._pulse, self.last_beat = Pulse(downtime=timedelta()), time.monotonic()
        self._has_beaten = asyncio.Event()
        relay.subscribe(self._changed, self._changed_remotely, subscriptions.announce)
        self._tasks = [
            spawn(repeat(self._beat, HEARTBEAT)),
            spawn(repeat(self._resync, HEARTBEAT)),
            spawn(repeat(self._take_attendance, HEARTBEAT)),
            spawn(repeat(self._sweep, _SWEEP_SECONDS)),
        ]

    def stop(self) -> None:
        relay.stop()
        self._rooms.clear()
        self._reported.clear()
        while self._tasks:
            self._tasks.pop().cancel()

    async def admit(self, table_id: str, listener: Listener) -> None:
        """Raises `Missing`. The room exists before the table is read, so no change slips by."""
        self.start()
        await self._has_beaten.wait()  # Clocks cannot be read until the last outage is counted.
        if table_id not in self._rooms:
            self._rooms[table_id] = Room(table_id, self._clock_time)
        await self._rooms[table_id].admit(listener)

    def release(self, table_id: str, listener: Listener) -> None:
        if room := self._rooms.get(table_id):
            room.release(listener)

    def look_away(self, table_id: str, listener: Listener) -> None:
        if room := self._rooms.get(table_id):
            room.look_away(listener)

    def held(self, table_id: str) -> Held | None:
        """For any thread. A room's table is replaced, and never changed."""
        room = self._rooms.get(table_id)
        if not (room and room.table):
            return None
        on_the_loop: Any = self._loop.call_soon_threadsafe
        return Held(room.table, self._pulse, partial(on_the_loop, room.prepare))

    async def offer_premove(self, table_id: str, listener: Listener) -> None:
        await command_queue.catch_up()  # Moves go first, and one of them may make this needless.
        if room := self._rooms.get(table_id):
            await room.offer_premove(listener)

    def times_at(self, table_id: str) -> dict[str, Any]:
        room = self._rooms.get(table_id)
        return room.read_times() if room else {}

    def _clock_time(self) -> int:
        return clock_time(timezone.now(), self._pulse.downtime)

    def _changed(self, table: Table, entries: Sequence[Entry]) -> None:
        if room := self._rooms.get(table.id):
            spawn(room.show(table, entries))
        if table.is_news:
            subscriptions.announce([table_topic(table.id)])

    def _changed_remotely(self, table_id: str, revision: int) -> None:
        if (room := self._rooms.get(table_id)) and (not room.table or room.is_behind(revision)):
            spawn(room.resync(revision))
        subscriptions.announce([table_topic(table_id)])

    async def _beat(self) -> None:
        beat = await in_database(presence.beat)(self._server)
        self.last_beat = time.monotonic()
        if beat.was_swept:
            self._reported = dict.fromkeys(self._reported)
        before, self._pulse = self._pulse, beat.pulse
        if beat.pulse.downtime != before.downtime:
            for room in self._rooms.values():
                spawn(room.correct_clocks())
            subscriptions.announce(None)  # Lists of games and events count down too.
        self._has_beaten.set()

    async def _resync(self) -> None:
        """Make up for announcements that were lost."""
        subscriptions.recheck()
        async for some in portions([room.table_id for room in self._rooms.values() if room.table]):
            for table_id, revision in (await in_database(revisions)(some)).items():
                if (room := self._rooms.get(table_id)) and room.is_behind(revision):
                    spawn(_resync_with_panels(room, revision))

    async def _take_attendance(self) -> None:
        """Store who is where, if that has changed. It stands for as long as this process beats."""
        failures = Failures(unless=OUTAGES)
        present = {place: Attendance(ids) for place, ids in subscriptions.attendance().items()}
        rooms = {table_topic(table_id): room for table_id, room in self._rooms.items()}
        async for place in paced({*present, *rooms, *self._reported}):
            room = rooms.get(place)
            attendance = room.attendance() if room else present.get(place, _NOBODY)
            if attendance != self._reported.get(place, _NOBODY) or _missed(room, attendance):
                seen = dict(room.seen_up_to) if room else {}
                with failures.kept(place):
                    await self._report(place, attendance, seen)
            if attendance == _NOBODY == self._reported.get(place, _NOBODY):
                self._reported.pop(place, None)
                if room and room.is_idle:
                    del self._rooms[room.table_id]
        failures.raise_any()

    async def _report(self, place: str, attendance: Attendance, seen: dict[int, int]) -> None:
        self._reported[place] = attendance  # First, so that news of a sweep meanwhile stands.
        try:
            await in_database(presence.report)(self._server, place, attendance, seen)
        except Exception:
            self._reported[place] = None  # Only the answer may have been lost.
            raise

    async def _sweep(self) -> None:
        """Clear up after processes that died, and after people who signed out."""
        await self._has_beaten.wait()
        failures = Failures(unless=OUTAGES)
        for server, place in await in_database(presence.sweep)():
            with failures.kept(place):
                await in_database(presence.forget)(server, place)
        await dismiss_lapsed([each for room in self._rooms.values() for each in room.listeners])
        failures.raise_any()


async def _resync_with_panels(room: Room, revision: int) -> None:
    if await room.resync(revision):
        subscriptions.announce([table_topic(room.table_id), seats_topic(room.table_id)])


def _missed(room: Room | None, attendance: Attendance) -> bool:
    """Whether someone here is shown as away, as after standing up and sitting down again."""
    seats = room.table.seating.values() if room and room.table else ()
    return any(seat.person_id in attendance.people and not seat.is_here for seat in seats)


hub = Hub()
