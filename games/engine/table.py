"""What the search remembers of the nodes that it has been through."""

from typing import Final, final

from games.engine.native import i64, mypyc_attr

#: Some 10 MB, once it is full.
_MOST_ENTRIES: Final = 1 << 17


@final
@mypyc_attr(acyclic=True)
class Entry:
    """A node's best move, and the bounds on its value at some depth."""

    def __init__(self) -> None:
        self.key: i64 = -1
        self.move: i64 = 0
        self.depth: i64 = 0
        self.at_least: i64 = 0
        self.at_most: i64 = 0


@final
class Table:
    """Each key has one slot, which it shares. A `dict` would make an object of every key."""

    def __init__(self, most_nodes: i64) -> None:
        self._size: i64 = 64
        while self._size < min(most_nodes, _MOST_ENTRIES):
            self._size *= 2
        self._blank = Entry()
        self._slots = [self._blank] * int(self._size)

    def find(self, key: i64) -> Entry:
        """A node's entry, or a blank one."""
        entry = self._slots[key & self._size - 1]
        return entry if entry.key == key else self._blank

    def keep(self, key: i64, move: i64, depth: i64, at_least: i64, at_most: i64) -> None:
        slot = key & self._size - 1
        entry = self._slots[slot]
        if entry is self._blank:
            entry = self._slots[slot] = Entry()
        elif entry.key != key and entry.depth > depth + 1:
            return
        entry.key, entry.move, entry.depth = key, move, depth
        entry.at_least, entry.at_most = at_least, at_most
