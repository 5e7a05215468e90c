"""The moves of Quicksand that capture nothing, and leave nothing to be captured."""

from typing import Final

from games.engine.bits import four_turned, lowest, nth_spin, unturned
from games.engine.moves import SIZE_AT, SPIN_AT, Moves
from games.engine.native import i64
from games.engine.node import ALL, SAMPLE
from games.quicksand.node_reach import can_capture, captors, likely_havens, reach

#: A move's rank rises by this for a threat, and for winning a pyramid back to the store.
_PROMISE: Final = 16


def add_spins(
    moves: Moves, breadth: i64, jump: i64, mine: i64, theirs: i64, ones: i64, twos: i64
) -> None:
    """Add a jump with its safe spins, given the board as the jump leaves it."""
    has_sample = False
    for number in range(i64(12)):
        spin = nth_spin(number)
        own, other, odd, big = four_turned(mine, theirs, ones, twos, spin)
        if can_capture(other, own, odd, big):
            continue
        if breadth != SAMPLE and can_capture(own, other, odd, big):
            moves.add(jump | spin << SPIN_AT, 2 * _PROMISE)
        elif breadth == ALL or not has_sample:
            moves.add(jump | spin << SPIN_AT, _PROMISE)
        if breadth == SAMPLE:
            return
        has_sample = True


def add_placements(
    moves: Moves, breadth: i64, reserve: i64, mine: i64, theirs: i64, ones: i64, twos: i64
) -> None:
    """To place and then spin is to spin and then place, so each spin is worked out only once."""
    before = moves.size
    for number in range(i64(12)):
        spin, has_sample = nth_spin(number), moves.size > before
        if has_sample and breadth == SAMPLE:
            return
        own, other, odd, big = four_turned(mine, theirs, ones, twos, spin)
        _add_with(moves, breadth, has_sample, spin, reserve, own, other, odd, big)


def _add_with(
    moves: Moves,
    breadth: i64,
    has_sample: bool,
    spin: i64,
    reserve: i64,
    mine: i64,
    theirs: i64,
    ones: i64,
    twos: i64,
) -> None:
    """Add the placements that go with a spin, given the board as the spin leaves it."""
    likely = likely_havens(mine, theirs, ones)
    small: i64 = 0
    medium: i64 = 0
    large: i64 = 0
    rank: i64 = 0
    if likely != 0 and breadth != SAMPLE:
        small, medium, large = reach(mine | theirs, theirs)
        if mine & (small & ~twos | medium & ~ones | large & ones & twos) != 0:
            # The spin is a threat by itself, so it gets a sample of its own.
            rank, has_sample = _PROMISE, False
    while likely != 0:
        square = likely & -likely
        likely ^= square
        is_wanted = breadth == ALL or not has_sample
        if (is_wanted or square & large != 0) and captors(theirs, mine | square, ones, twos) == 0:
            move = spin << SPIN_AT | lowest(unturned(square, spin))
            for size in range(i64(1), i64(4)):
                threatens = square & (small if size == 1 else medium if size == 2 else large) != 0
                if reserve >> 4 * size - 4 & 15 != 0 and (is_wanted or threatens):
                    moves.add(move | size << SIZE_AT, rank + _PROMISE * i64(threatens))
            has_sample = True
