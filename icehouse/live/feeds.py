"""What a room sends: one feed for each audience, however many sockets share it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from icehouse.tables.models import Entry, Table
from icehouse.tables.visibility import Viewer

_T = TypeVar("_T")


@dataclass(slots=True)
class Change:
    """From a table as its feeds last saw it, to the same table now. `entries` may hold secrets."""

    before: Table
    table: Table
    entries: Sequence[Entry]
    #: The time that clocks are read at.
    now: int = 0
    _shared: dict[Hashable, Any] = field(default_factory=dict)

    def shared(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """What several feeds need alike, made by the first of them."""
        if key not in self._shared:
            self._shared[key] = make()
        made: _T = self._shared[key]
        return made


class Feed(ABC):
    """Turns a table into messages for equal viewers who read one language.

    It runs on the event loop, with that language active, so it must not query.
    """

    def __init__(self, viewer: Viewer, language: str) -> None:
        self.viewer, self.language = viewer, language

    @abstractmethod
    def snapshot(self, table: Table, now: int) -> str:
        """The whole table, for a socket that has just come."""

    def prepare(self, change: Change) -> None:  # noqa: B027 (most feeds need not)
        """Do what `update` will need, but remember nothing: the change may never come."""

    @abstractmethod
    def update(self, change: Change) -> str | None:
        """What is new since the last message, if anything."""

    def premove(self, table: Table, now: int) -> str | None:
        """What a waiting player needs to make a move ahead, if anything."""
        return None
