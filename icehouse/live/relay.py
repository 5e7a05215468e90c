"""Carries word of each change to this process's hub, and over the channel layer to the others."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from icehouse.lib.background import spawn
from icehouse.lib.topics import topics_changed
from icehouse.tables.models import Entry, Table
from icehouse.tables.signals import table_changed

_log = logging.getLogger(__name__)
_GROUP = "tables"
_RETRY_SECONDS = 1
#: A listener speaks at least this often, so a longer silence means that it has gone deaf.
_ECHO_SECONDS = 2
_DEAF_AFTER_SECONDS = 5

OnChange = Callable[[Table, Sequence[Entry]], None]
OnRemoteChange = Callable[[str, int], None]
#: `None` means that some announcements may have been missed.
OnTopics = Callable[[Iterable[str] | None], None]


class Relay:
    """The layer carries ids, revisions and topics: no secret, and nothing that matters if lost."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._outbox: deque[tuple[Table, Sequence[Entry]]] = deque()
        self._topics_outbox: deque[Sequence[str]] = deque()
        self._pause: asyncio.TimerHandle | None = None
        self._unsent: dict[str, int] = {}
        self._unsent_topics: set[str] = set()
        self._on_topics: OnTopics = lambda topics: None
        self._on_change: OnChange | None = None
        self._is_started = False
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Announce this process's changes. Call it on the loop; again does nothing."""
        if self._is_started:
            return
        self._is_started, self._loop = True, asyncio.get_running_loop()
        self._has_news = asyncio.Event()
        if settings.REDIS_URL:  # Without it, no other process could hear.
            self._tasks.append(spawn(self._announce()))
        table_changed.connect(self._committed)
        topics_changed.connect(self._topics_committed)

    def subscribe(
        self, on_change: OnChange, on_remote_change: OnRemoteChange, on_topics: OnTopics
    ) -> None:
        """Hear of changes made here, whole, and of those made elsewhere."""
        self.start()
        self._on_change, self._on_topics = on_change, on_topics
        if settings.REDIS_URL:
            self._tasks += [spawn(self._listen(on_remote_change)), spawn(self._echo())]

    def stop(self) -> None:
        self._is_started, self._pause = False, None
        table_changed.disconnect(self._committed)
        topics_changed.disconnect(self._topics_committed)
        self._outbox.clear()
        self._topics_outbox.clear()
        while self._tasks:
            self._tasks.pop().cancel()

    def pause(self, seconds: float) -> None:
        """Let committed changes gather until `resume`, or for so long at most."""
        self._pause = asyncio.get_running_loop().call_later(seconds, self.resume)

    def resume(self) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = None
        self._pass_on()

    def _committed(self, table: Table, entries: Sequence[Entry], **signal: Any) -> None:
        self._outbox.append((table, entries))
        self._wake()

    def _topics_committed(self, topics: Sequence[str], **signal: Any) -> None:
        self._topics_outbox.append(topics)
        self._wake()

    def _wake(self) -> None:
        """In whichever thread made the change."""
        if not self._pause:
            self._loop.call_soon_threadsafe(self._pass_on)

    def _pass_on(self) -> None:
        while self._outbox:
            table, entries = self._outbox.popleft()
            if self._on_change:
                self._on_change(table, entries)
            if settings.REDIS_URL:
                self._unsent[table.id] = max(table.revision, self._unsent.get(table.id, 0))
        while self._topics_outbox:
            self._on_topics(topics := self._topics_outbox.popleft())
            if settings.REDIS_URL:
                self._unsent_topics.update(topics)
        if self._unsent or self._unsent_topics:
            self._has_news.set()

    async def _echo(self) -> None:
        """While it hears nothing, panels are drawn again, however long Redis takes to fail."""
        self._in_step_at = time.monotonic()
        while True:
            await asyncio.sleep(_ECHO_SECONDS)
            self._has_news.set()
            if time.monotonic() - self._in_step_at > _DEAF_AFTER_SECONDS:
                self._in_step_at = time.monotonic()
                self._on_topics(None)

    async def _announce(self) -> None:
        trouble = _Trouble("tell other processes of changes")
        while await self._has_news.wait():
            self._has_news.clear()
            revisions, self._unsent = self._unsent, {}
            topics, self._unsent_topics = self._unsent_topics, set()
            news = {"revisions": revisions, "topics": list(topics)}
            try:
                await _layer().group_send(_GROUP, {"type": "news", "from": self._name, **news})
            except Exception as error:
                # The heartbeat makes up for a lost change in a room, but not in a panel.
                self._unsent = revisions | self._unsent
                self._unsent_topics |= topics
                await trouble.wait_out(error)
            else:
                trouble.end()

    async def _listen(self, on_remote_change: OnRemoteChange) -> None:
        trouble = _Trouble("hear other processes")
        while True:
            try:
                channel = await _layer().new_channel()
                await _layer().group_add(_GROUP, channel)
                while True:
                    async with asyncio.timeout(_DEAF_AFTER_SECONDS):
                        message = await _layer().receive(channel)
                    self._in_step_at = time.monotonic()
                    if trouble.end():
                        self._on_topics(None)
                    if message["from"] != self._name:
                        self._on_topics(message.get("topics", ()))
                        for table_id, revision in message["revisions"].items():
                            on_remote_change(table_id, revision)
            except Exception as error:
                await trouble.wait_out(error)
                # A connection to a machine that has vanished never fails: it must be replaced.
                with suppress(Exception):
                    await _layer().flush()


class _Trouble:
    """A run of failures, which is logged when it begins and when it ends."""

    def __init__(self, what: str) -> None:
        self._what = what
        self._has_begun = False

    async def wait_out(self, error: Exception) -> None:
        if not self._has_begun:
            _log.warning("Cannot %s, so moves take up to a second longer: %r", self._what, error)
        self._has_begun = True
        await asyncio.sleep(_RETRY_SECONDS)

    def end(self) -> bool:
        """Returns whether there had been any."""
        had_begun, self._has_begun = self._has_begun, False
        if had_begun:
            _log.info("Able to %s again.", self._what)
        return had_begun


def _layer() -> Any:
    return get_channel_layer()


relay = Relay()
