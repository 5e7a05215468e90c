"""This process's rooms, and the heartbeat that keeps them true."""

import asyncio
import secrets
import time
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from icehouse.lib.background import repeat, spawn
from icehouse.lib.database import OUTAGES
from icehouse.lib.failures import Failures
from icehouse.live.pacing import paced, portions
from icehouse.live.relay import relay
from icehouse.live.room import Attendance, Listener, Room, dismiss_lapsed
from icehouse.tables.models import Entry, Table
from icehouse.tables.selectors import clock_time, revisions
from icehouse.tables.services import presence

#: Seconds. A lost announcement delays a change by this much at most.
HEARTBEAT = 1.0
_SWEEP_SECONDS = 5.0


class Hub:
    """Fans each change out to the sockets of this process."""

    def __init__(self) -> None:
        self._tasks: list[asyncio.Task[None]] = []
        self._rooms: dict[str, Room] = {}
        self._reported: dict[str, Attendance] = {}
        #: When a heartbeat was last stored, on the monotonic clock.
        self.last_beat = time.monotonic()

    def start(self) -> None:
        """Call it on the server's loop; again does nothing."""
        if self._tasks:
            return
        self._server = secrets.token_hex(8)
        self._downtime, self.last_beat = timedelta(), time.monotonic()
        self._has_beaten = asyncio.Event()
        relay.subscribe(self._changed, self._rumoured)
        self._tasks = [
            spawn(repeat(self._beat, HEARTBEAT)),
            spawn(repeat(self._heal, HEARTBEAT)),
            spawn(repeat(self._take_attendance, HEARTBEAT)),
            spawn(repeat(self._sweep, _SWEEP_SECONDS)),
        ]

    def stop(self) -> None:
        relay.stop()
        self._rooms.clear()
        self._reported.clear()
        while self._tasks:
            self._tasks.pop().cancel()

    async def admit(self, table_id: str, listener: Listener, *, as_it_stands: bool = False) -> None:
        """Raises `Missing`. The room exists before the table is read, so no change slips by."""
        self.start()
        await self._has_beaten.wait()  # Clocks cannot be read until the last outage is counted.
        if table_id not in self._rooms:
            self._rooms[table_id] = Room(table_id, self._clock_time)
        await self._rooms[table_id].admit(listener, as_it_stands)

    def release(self, table_id: str, listener: Listener) -> None:
        if room := self._rooms.get(table_id):
            room.release(listener)

    def look_away(self, table_id: str, listener: Listener) -> None:
        if room := self._rooms.get(table_id):
            room.look_away(listener)

    def times_at(self, table_id: str) -> dict[str, Any]:
        room = self._rooms.get(table_id)
        return room.read_times() if room else {}

    def _clock_time(self) -> int:
        return clock_time(timezone.now(), self._downtime)

    def _changed(self, table: Table, entries: Sequence[Entry]) -> None:
        if room := self._rooms.get(table.id):
            spawn(room.show(table, entries))

    def _rumoured(self, table_id: str, revision: int) -> None:
        if (room := self._rooms.get(table_id)) and (not room.table or room.is_behind(revision)):
            spawn(room.reach(revision))

    async def _beat(self) -> None:
        beat = await in_database(presence.beat)(self._server)
        self.last_beat = time.monotonic()
        if beat.was_swept:
            self._reported.clear()
        if beat.downtime != self._downtime:
            self._downtime = beat.downtime
            for room in self._rooms.values():
                spawn(room.correct_clocks())
            relay.on_topics(None)  # Lists of games and events count down too.
        self._has_beaten.set()

    async def _heal(self) -> None:
        for some in portions([room.table_id for room in self._rooms.values() if room.table]):
            for table_id, revision in (await in_database(revisions)(some)).items():
                self._rumoured(table_id, revision)

    async def _take_attendance(self) -> None:
        failures = Failures(unless=OUTAGES)
        async for table_id, room in paced(list(self._rooms.items())):
            attendance = room.attendance()
            if attendance != self._reported.get(table_id, Attendance()) or _missed(
                room, attendance
            ):
                seen = dict(room.seen_up_to)
                with failures.kept(table_id):
                    await in_database(presence.report)(self._server, table_id, *attendance, seen)
                    self._reported[table_id] = attendance
            if room.is_idle and attendance == Attendance():
                del self._rooms[table_id]
                self._reported.pop(table_id, None)
        failures.raise_any()

    async def _sweep(self) -> None:
        """Clear up after processes that died, and after people who signed out."""
        await self._has_beaten.wait()
        failures = Failures(unless=OUTAGES)
        for server, table_id in await in_database(presence.sweep)():
            with failures.kept(table_id):
                await in_database(presence.report)(server, table_id)
        await dismiss_lapsed([each for room in self._rooms.values() for each in room.listeners])
        failures.raise_any()


def _missed(room: Room, attendance: Attendance) -> bool:
    """Whether someone here is shown as away, as after standing up and sitting down again."""
    seats = room.table.seating.values() if room.table else ()
    return any(seat.person_id in attendance.players and not seat.is_here for seat in seats)


hub = Hub()
