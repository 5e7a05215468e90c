"""Moves as numbers, and a list of them that is filled again and again without allocating.

From its lowest bit, a move holds a place (6 bits), a size (2), a spin (4), and up to 16 bits that
are its game's own. No move is 0.
"""

from typing import Final, final

from games.engine.native import i64, mypyc_attr

SIZE_AT: Final = 6
SPIN_AT: Final = 8
OWN_AT: Final = 12


def place_in(move: i64) -> i64:
    return move & 63


def size_in(move: i64) -> i64:
    return move >> SIZE_AT & 3


def spin_in(move: i64) -> i64:
    return move >> SPIN_AT & 15


@final
@mypyc_attr(acyclic=True)
class Slot:
    """A move, and how promising it is."""

    def __init__(self) -> None:
        self.move: i64 = 0
        self.rank: i64 = 0


@final
class Moves:
    """The first `size` of `slots` are in use."""

    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.size: i64 = 0

    def add(self, move: i64, rank: i64) -> None:
        if self.size == len(self.slots):
            self.slots.append(Slot())
        self.slots[self.size].move = move
        self.slots[self.size].rank = rank
        self.size += 1

    def promote(self, index: i64) -> Slot:
        """Bring the most promising move from `index` on to `index`. Few lists are read far."""
        found, top = index, self.slots[index].rank
        for other in range(index + 1, self.size):
            rank = self.slots[other].rank
            if rank > top:
                found, top = other, rank
        first, best = self.slots[index], self.slots[found]
        first.move, best.move = best.move, first.move
        first.rank, best.rank = best.rank, first.rank
        return first

    def sort(self) -> None:
        """For a short list."""
        for index in range(self.size - 1):
            self.promote(index)

    def repeat(self, first: i64, times: i64) -> None:
        """Have each move from `first` on so many times in a row."""
        unspread = self.size
        self.size += (unspread - first) * (times - 1)
        while len(self.slots) < self.size:
            self.slots.append(Slot())
        for index in range(self.size - 1, first, -1):
            source, slot = self.slots[first + (index - first) // times], self.slots[index]
            slot.move, slot.rank = source.move, source.rank

    def drop(self, count: i64) -> None:
        """Remove the first so many moves."""
        self.size -= count
        for index in range(self.size):
            source, slot = self.slots[index + count], self.slots[index]
            slot.move, slot.rank = source.move, source.rank

    def top_rank(self) -> i64:
        """The highest rank, or 0."""
        top: i64 = 0
        for index in range(self.size):
            top = max(top, self.slots[index].rank)
        return top

    def as_list(self) -> list[int]:
        return [slot.move for slot in self.slots[: int(self.size)]]
