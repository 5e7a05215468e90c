"""Where a sandwich could form, as bit masks. Few places can, so the menu tries only those."""

from functools import cache
from typing import NamedTuple

from games.ambush.rules import Board
from games.coasters import COASTERS, DESTINATIONS, GRID, SQUARES, Spin

#: A row has a spare bit, so that no line wraps round the edge.
_ROW = GRID.size + 1
_DIRECTIONS = (1, _ROW - 1, _ROW, _ROW + 1)
BITS = tuple(1 << (square // GRID.size * _ROW + square % GRID.size) for square in SQUARES)
_COASTERS = {key: sum(BITS[square] for square in squares) for key, squares in COASTERS.items()}


class Masks(NamedTuple):
    """The squares that each seat holds."""

    first: int
    second: int

    @staticmethod
    def of(board: Board) -> "Masks":
        held = [0, 0]
        for bit, stack in zip(BITS, board, strict=True):
            if stack:
                held[stack.seat - 1] |= bit
        return Masks(*held)

    def flanks(self, seat: int) -> int:
        """The squares from which an enemy stack lies in line with one of the seat's."""
        own, enemy = self[seat - 1], self[2 - seat]
        found = 0
        for step in _DIRECTIONS:
            found |= (own << step & enemy) << step | (own >> step & enemy) >> step
        return found

    def may_sandwich(self, spin: Spin) -> bool:
        """Whether any stack lies between two enemies after a turn, however strong."""
        first, second = self
        coaster = _COASTERS[spin.coaster]
        first = first & ~coaster | _turned(first & coaster, spin)
        second = second & ~coaster | _turned(second & coaster, spin)
        for step in _DIRECTIONS:
            if first & second << step & second >> step or second & first << step & first >> step:
                return True
        return False


@cache
def _turned(mask: int, spin: Spin) -> int:
    return sum(BITS[to] for bit, to in zip(BITS, DESTINATIONS[spin], strict=True) if mask & bit)
