"""Where each square lies in a set of bits.

A square's *place* is the number of its bit. A rank is seven places wide, and the board starts at
place 8, so that a step off any edge lands on a bit that is never set.
"""

from typing import Final

RANK: Final = 7
FIRST: Final = 8


def place_of(square: int) -> int:
    """The place of a square of `games.coasters.GRID`."""
    return FIRST + square + square // 6


def square_of(place: int) -> int:
    return place - FIRST - (place - FIRST) // RANK


def _ground(place: int) -> int:
    rank, file = divmod(max(0, square_of(place)), 6)
    outer, inner = sorted([min(rank, 5 - rank), min(file, 5 - file)])
    return inner * (inner + 1) // 2 + outer


#: Which of the six kinds of square each place is: a1, b1, b2, c1, c2 or c3, mirrored.
GROUNDS: Final = bytes(map(_ground, range(place_of(35) + 1)))
