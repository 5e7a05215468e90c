"""One table's sockets in this process."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from channels.db import database_sync_to_async
from django.utils import translation

from icehouse.live.feeds import Change, Feed
from icehouse.live.sign_ins import SignedIn, dismiss_lapsed
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.frame import menu_for, times
from icehouse.tables.selectors import find_table, read_log
from icehouse.tables.services.presence import Attendance
from icehouse.tables.visibility import Viewer

#: Seconds for which a player still counts as here, so that a reload is no coming and going.
GRACE = 3

_log = logging.getLogger(__name__)


class Listener(SignedIn, Protocol):
    """A socket, as its room sees it."""

    feed: type[Feed]
    language: str
    person_id: int | None
    #: False while its page is hidden.
    is_looking: bool

    async def deliver(self, message: str) -> None: ...


class _Audience(NamedTuple):
    feed: type[Feed]
    viewer: Viewer
    language: str


class Room:
    """Holds the table as its sockets last saw it, and tells them of each change, in order."""

    def __init__(self, table_id: str, clock_time: Callable[[], int]) -> None:
        self.table_id = table_id
        self.table: Table | None = None
        self.listeners: dict[Listener, _Audience] = {}
        self._clock_time = clock_time
        self._feeds: dict[_Audience, Feed] = {}
        self._prepared: Change | None = None
        self._last_seen: dict[int, float] = {}
        #: By person, the length of the log when they last stopped looking.
        self.seen_up_to: dict[int, int] = {}
        self._arriving = 0
        self._lock = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        return not self.listeners and not self._arriving

    async def admit(self, listener: Listener) -> None:
        """Send a socket the table, and every change from then on."""
        self._arriving += 1
        try:
            async with self._lock:
                await self._greet(listener, await self._catch_up())
        finally:
            self._arriving -= 1

    def release(self, listener: Listener) -> None:
        self.look_away(listener)
        self.listeners.pop(listener, None)

    def look_away(self, listener: Listener) -> None:
        if self.table and listener.person_id and listener.is_looking and listener in self.listeners:
            self.seen_up_to[listener.person_id] = self.table.log_length

    def prepare(self, table: Table, entries: Sequence[Entry]) -> None:
        """Draw a move for whoever must answer it, while it waits for the disk."""
        if not self.table or table.revision != self.table.revision + 1:
            return
        self._prepared = Change(self.table, table, entries)
        for audience, feed in self._feeds.items():
            if menu_for(table, audience.viewer):  # The rules keep it, to check the answer too.
                with translation.override(audience.language):
                    feed.prepare(self._prepared)

    async def show(self, table: Table, entries: Sequence[Entry]) -> None:
        """Pass on a change made in this process, which needs no reading back."""
        async with self._lock:
            if self.table and table.revision == self.table.revision + 1:
                if table.is_news:
                    await self._broadcast(table, entries)
                self.table = table
            elif self.is_behind(table.revision):
                await self._catch_up()

    def is_behind(self, revision: int) -> bool:
        return self.table is not None and self.table.revision < revision

    async def resync(self, revision: int) -> bool:
        """Pass on a change made in another process, by reading it back. Returns if it was news."""
        async with self._lock:
            if is_news := self.is_behind(revision):
                await self._catch_up()
            return is_news

    async def correct_clocks(self) -> None:
        """After an outage, the sockets that stayed open have counted down too far."""
        async with self._lock:
            table = self.table
            if table and (table.forfeit_at or (table.clock and table.clock.running)):
                await self._broadcast(table, ())

    async def offer_premove(self, listener: Listener) -> None:
        """To all of the player's pages, since they share a feed."""
        async with self._lock:
            if not (self.table and (audience := self.listeners.get(listener))):
                return
            with translation.override(audience.language):
                message = self._feeds[audience].premove(self.table, self._clock_time())
            if message:
                for page in [each for each, to in self.listeners.items() if to == audience]:
                    await page.deliver(message)

    def read_times(self) -> dict[str, Any]:
        """The table's countdowns as they stand, and the revision that they belong to."""
        if not self.table:
            return {}
        return {"revision": self.table.revision, **times(self.table, self._clock_time())}

    def attendance(self) -> Attendance:
        now = time.monotonic()
        watchers: set[object] = set()
        looking: set[int] = set()
        for listener, audience in self.listeners.items():
            if listener.person_id and listener.is_looking and audience.viewer.has_part:
                looking.add(listener.person_id)
            if audience.viewer.seat and listener.person_id:
                self._last_seen[listener.person_id] = now
            else:
                watchers.add(listener.person_id or listener)
        self._last_seen = {who: at for who, at in self._last_seen.items() if now - at < GRACE}
        return Attendance(frozenset(self._last_seen), len(watchers), frozenset(looking))

    async def _catch_up(self) -> Table:
        table, entries = await database_sync_to_async(self._read)()
        if self.table is None:
            self.table = table
        elif self.is_behind(table.revision):
            await self._broadcast(table, entries)
        return self.table

    def _read(self) -> tuple[Table, list[Entry]]:
        table = find_table(self.table_id)
        if self.table is None or table.log_length == self.table.log_length:
            return table, []
        return table, read_log(table, after=self.table.log_length)

    async def _greet(self, listener: Listener, table: Table) -> None:
        audience = self.listeners[listener] = _audience_of(listener, table)
        if audience not in self._feeds:
            self._feeds[audience] = audience.feed(audience.viewer, audience.language)
        with translation.override(audience.language):
            message = self._feeds[audience].snapshot(table, self._clock_time())
        await listener.deliver(message)

    def _to_be_told_in_private(self, entries: Sequence[Entry]) -> list[Listener]:
        """Those who must not have just signed out. Whoever sealed a move was checked by that."""
        if any(entry.kind == Kind.CHAT and entry.seat for entry in entries):
            return [each for each, to in self.listeners.items() if to.viewer.seat]
        if not (sealed := {e.seat: e.sign_in for e in entries if e.kind == Kind.SEALED}):
            return []
        owners = ((each, to.viewer.seat) for each, to in self.listeners.items())
        return [each for each, seat in owners if seat in sealed and each.sign_in != sealed[seat]]

    def _adopt(self, table: Table, entries: Sequence[Entry]) -> Change:
        change, self._prepared = self._prepared, None
        if not (change and change.table is table):
            change = Change(self.table or table, table, entries)
        self.table, change.now = table, self._clock_time()
        return change

    async def _broadcast(self, table: Table, entries: Sequence[Entry]) -> None:
        if private := self._to_be_told_in_private(entries):
            await dismiss_lapsed(private)
        change = self._adopt(table, entries)
        groups: dict[_Audience, list[Listener]] = {}
        newcomers = []
        for listener, audience in self.listeners.items():
            if not listener.person_id or _audience_of(listener, table) == audience:
                groups.setdefault(audience, []).append(listener)
            else:
                newcomers.append(listener)
        self._feeds = {audience: self._feeds[audience] for audience in groups}
        # Those who must move next hear first, then the other players, then the spectators.
        waiting = table.waiting
        for audience in sorted(
            groups, key=lambda a: (a.viewer.seat not in waiting, not a.viewer.seat)
        ):
            try:
                with translation.override(audience.language):
                    message = self._feeds[audience].update(change)
            except Exception:  # The others must still hear, and these can be sent it all afresh.
                _log.exception("Table %s cannot be shown", table.id)
                del self._feeds[audience]
                newcomers += groups[audience]
                continue
            if message is not None:
                for listener in groups[audience]:
                    await listener.deliver(message)
        for listener in newcomers:
            if listener in self.listeners:
                await self._greet(listener, table)


def _audience_of(listener: Listener, table: Table) -> _Audience:
    return _Audience(listener.feed, Viewer.of(table, listener.person_id), listener.language)
