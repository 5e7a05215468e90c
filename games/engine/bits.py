"""Sets of the coasters' squares, as the bits of one number.

A *spin* is four times its coaster, plus its quarter turns. A move with no spin has 0.
"""

from typing import Final

from games.engine.native import i64
from games.engine.places import FIRST, GROUNDS, RANK

BOARD: Final = 0b0111111_0111111_0111111_0111111_0111111_0111111 << 8

_COASTER: Final = 0b0000111_0000111_0000111
#: The bottom left square of each coaster.
_CORNERS: Final = 0b0001001_0000000_0000000_0001001 << 8
_AROUND: Final = 0b0000111_0000101_0000111
_HALF: Final = (1 << 31) - 1
# Compiled code finds its own constants at once, and looks up those of other modules.
_GROUNDS: Final = GROUNDS


def ground(place: i64) -> i64:
    return _GROUNDS[place]


def weight(weights: bytes, index: i64) -> i64:
    return i64(weights[index]) - 128


def bit(place: i64) -> i64:
    one: i64 = 1
    return one << place


def lowest(squares: i64) -> i64:
    """The lowest place in a set that is not empty."""
    return i64(int(squares & -squares).bit_length()) - 1


def count(squares: i64) -> i64:
    """How many places a set has. `int.bit_count` would make an object of it first."""
    squares -= squares >> 1 & 0x55555555555555
    squares = (squares & 0x33333333333333) + (squares >> 2 & 0x33333333333333)
    squares = squares + (squares >> 4) & 0x0F0F0F0F0F0F0F
    squares += squares >> 32
    squares += squares >> 16
    return squares + (squares >> 8) & 63


def around(place: i64) -> i64:
    """The eight places beside one, on the board or off it."""
    return _AROUND << place - FIRST


def nth_spin(number: i64) -> i64:
    """One of the twelve spins."""
    return number + number // 3 + 1


def coaster_of(spin: i64) -> i64:
    """The squares that a spin turns."""
    return _COASTER << _corner(spin)


def all_turned(squares: i64) -> i64:
    """Where a quarter turn of all four coasters takes a set of squares."""
    return (
        (squares & _CORNERS) << 14
        | (squares & _CORNERS << 1) << 6
        | (squares & _CORNERS << 2) >> 2
        | (squares & _CORNERS << 7) << 8
        | squares & _CORNERS << 8
        | (squares & _CORNERS << 9) >> 8
        | (squares & _CORNERS << 14) << 2
        | (squares & _CORNERS << 15) >> 6
        | (squares & _CORNERS << 16) >> 14
    )


def turned(squares: i64, spin: i64) -> i64:
    """Where a spin takes a set of squares."""
    on = coaster_of(spin)
    return squares & ~on | _spun(squares & on, spin)


def unturned(squares: i64, spin: i64) -> i64:
    """Where a set of squares was before a spin."""
    return turned(squares, spin ^ (spin & 1) << 1)


def four_turned(one: i64, two: i64, three: i64, four: i64, spin: i64) -> tuple[i64, i64, i64, i64]:
    """The same for four sets. Each lends its part to one coaster of a board, which turns once."""
    corner = _corner(spin)
    on = _COASTER << corner
    board = (one & on) >> corner | (two & on) >> corner << 3
    board |= (three & on) >> corner << 21 | (four & on) >> corner << 24
    board = _spun(board << 8, spin) >> 8
    return (
        one & ~on | (board & _COASTER) << corner,
        two & ~on | (board >> 3 & _COASTER) << corner,
        three & ~on | (board >> 21 & _COASTER) << corner,
        four & ~on | (board >> 24 & _COASTER) << corner,
    )


def beside(squares: i64) -> i64:
    """Every place that touches one of a set."""
    sideways = squares << 1 | squares >> 1
    return sideways | (squares | sideways) << RANK | (squares | sideways) >> RANK


def mixed(key: i64, word: i64) -> i64:
    """A hash of 62 bits with one more word in it: a Feistel network, so that nothing overflows."""
    key ^= word
    high, low = key >> 31, key & _HALF
    high ^= low * 0x5BD1E995 >> 17 & _HALF
    low ^= high * 0x6C8E9CF5 >> 15 & _HALF
    high ^= low * 0x7FEB352D >> 16 & _HALF
    return high << 31 | low


def _spun(squares: i64, spin: i64) -> i64:
    once = all_turned(squares)
    twice = all_turned(once)
    if spin & 3 == 3:
        return all_turned(twice)
    return twice if spin & 2 != 0 else once


def _corner(spin: i64) -> i64:
    return FIRST + 3 * (spin >> 2 & 1) + 3 * RANK * (spin >> 3)
