"""Carries word of each change to this process's hub, and over the channel layer to the others."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from channels.layers import get_channel_layer

from icehouse.lib.background import spawn
from icehouse.tables.models import Entry, Table
from icehouse.tables.signals import table_changed

_log = logging.getLogger(__name__)
_GROUP = "tables"
_RETRY_SECONDS = 1
#: A listener speaks at least this often, so a longer silence means that it has gone deaf.
_ECHO_SECONDS = 2
_DEAF_AFTER_SECONDS = 5

OnChange = Callable[[Table, Sequence[Entry]], None]
OnRumour = Callable[[str, int], None]
_Change = tuple[Table, Sequence[Entry]]

_held: ContextVar[list[_Change] | None] = ContextVar("held", default=None)


class Relay:
    """The layer carries only ids and revisions: no secret, and nothing that matters if lost."""

    def __init__(self) -> None:
        self._name = secrets.token_hex(8)
        self._unsent: dict[str, int] = {}
        self._on_change: OnChange | None = None
        self._tasks: list[asyncio.Task[None]] = []

    def start(self) -> None:
        """Announce this process's changes. Call it on the loop; again does nothing."""
        if self._tasks:
            return
        self._loop = asyncio.get_running_loop()
        self._has_news = asyncio.Event()
        self._tasks.append(spawn(self._announce()))
        table_changed.connect(self._committed)

    def subscribe(self, on_change: OnChange, on_rumour: OnRumour) -> None:
        """Hear of changes made here, whole, and of those made elsewhere."""
        self.start()
        self._on_change = on_change
        self._tasks.append(spawn(self._listen(on_rumour)))
        self._tasks.append(spawn(self._echo()))

    def stop(self) -> None:
        table_changed.disconnect(self._committed)
        while self._tasks:
            self._tasks.pop().cancel()

    @contextmanager
    def holding(self) -> Iterator[None]:
        """Pass on the changes that a block commits all together, at its end."""
        changes: list[_Change] = []
        token = _held.set(changes)
        try:
            yield
        finally:
            _held.reset(token)
            if changes:
                self._loop.call_soon_threadsafe(self._changed, changes)

    def _committed(self, table: Table, entries: Sequence[Entry], **signal: Any) -> None:
        if (held := _held.get()) is not None:
            held.append((table, entries))
        else:
            self._loop.call_soon_threadsafe(self._changed, [(table, entries)])

    def _changed(self, changes: list[_Change]) -> None:
        for table, entries in changes:
            if self._on_change:
                self._on_change(table, entries)
            self._unsent[table.id] = max(table.revision, self._unsent.get(table.id, 0))
        self._has_news.set()

    async def _echo(self) -> None:
        while True:
            await asyncio.sleep(_ECHO_SECONDS)
            self._has_news.set()

    async def _announce(self) -> None:
        trouble = _Trouble("tell other processes of changes")
        while await self._has_news.wait():
            self._has_news.clear()
            revisions, self._unsent = self._unsent, {}
            message = {"type": "tables.changed", "from": self._name, "revisions": revisions}
            try:
                await _layer().group_send(_GROUP, message)
            except Exception as error:
                await trouble.wait_out(error)
            else:
                trouble.end()

    async def _listen(self, on_rumour: OnRumour) -> None:
        trouble = _Trouble("hear other processes")
        while True:
            try:
                channel = await _layer().new_channel()
                await _layer().group_add(_GROUP, channel)
                while True:
                    async with asyncio.timeout(_DEAF_AFTER_SECONDS):
                        message = await _layer().receive(channel)
                    trouble.end()
                    if message["from"] != self._name:
                        for table_id, revision in message["revisions"].items():
                            on_rumour(table_id, revision)
            except Exception as error:
                # A connection to a machine that has vanished never fails: it must be replaced.
                with suppress(Exception):
                    await _layer().flush()
                await trouble.wait_out(error)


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

    def end(self) -> None:
        if self._has_begun:
            _log.info("Able to %s again.", self._what)
        self._has_begun = False


def _layer() -> Any:
    return get_channel_layer()


relay = Relay()
