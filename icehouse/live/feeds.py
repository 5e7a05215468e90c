"""What a room sends: one feed for each audience, however many sockets share it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from icehouse.tables.models import Entry, Table
from icehouse.tables.visibility import Viewer


class Feed(ABC):
    """Turns a table into messages for equal viewers who read one language.

    It runs on the event loop, with that language active, so it must not query. `now` is the
    time that clocks are read at.
    """

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer

    @abstractmethod
    def snapshot(self, table: Table, now: int) -> str:
        """The whole table, for a socket that has just come."""

    @abstractmethod
    def update(self, table: Table, entries: Sequence[Entry], now: int) -> str | None:
        """What is new since the last message, if anything. `entries` may hold secrets."""
