"""Where captures can start in Quicksand, for all squares at once: far quicker than listing jumps.

A hop reads the same from either end, so a chain is followed backwards from its empty last square.
"""

from games.engine.bits import BOARD
from games.engine.native import i64


def reach(occupied: i64, victims: i64) -> tuple[i64, i64, i64]:
    """The places from which a small, a medium and a large could jump one of `victims`.

    It is exact for occupied places. From an empty one, a medium may seem able to hop and hop back.
    """
    empty = BOARD & ~occupied
    small = over(empty, victims)
    medium = _over_two(empty, victims, occupied) | _over_two(empty, occupied, victims)
    medium |= over(empty & small, occupied) | over(empty & over(empty, occupied), victims)
    # A large may stop early, so only the chains that end on a victim are left to find.
    large = small | medium | _over_three(empty, occupied, victims)
    large |= over(empty & medium, occupied) | _over_two(empty & small, occupied, occupied)
    return small, medium, large


def captors(mine: i64, theirs: i64, ones: i64, twos: i64) -> i64:
    """Those of `mine` that can capture."""
    small, medium, large = reach(mine | theirs, theirs)
    return mine & (small & ~twos | medium & ~ones | large & ones & twos)


def can_capture(mine: i64, theirs: i64, ones: i64, twos: i64) -> bool:
    """Most captures are one hop over one pyramid, which is the quickest to find."""
    if over(mine & ones, theirs) & BOARD & ~(mine | theirs) != 0:
        return True
    return captors(mine, theirs, ones, twos) != 0


def likely_havens(mine: i64, theirs: i64, ones: i64) -> i64:
    """The empty squares where one more of `mine` may leave `theirs` no capture. No other does."""
    empty, hoppers = BOARD & ~(mine | theirs), theirs & ones
    landings = over(hoppers, mine) & empty
    if landings & landings - 1 != 0:
        return 0
    return (landings if landings != 0 else empty) & ~between(hoppers, empty)


# The steps 1, 6, 7 and 8 lead along a rank, a diagonal, a file and the other diagonal. They are
# written out, since a compiled loop over them would be several times slower.


def between(one: i64, other: i64) -> i64:
    """The places with one set on one side, and the other opposite."""
    found = _flanked(one, other, 1) | _flanked(one, other, 6)
    return found | _flanked(one, other, 7) | _flanked(one, other, 8)


def over(ends: i64, hurdles: i64) -> i64:
    """The places that are one hop from `ends`, over one of `hurdles`."""
    found = _one(ends, hurdles, 1) | _one(ends, hurdles, 6)
    return found | _one(ends, hurdles, 7) | _one(ends, hurdles, 8)


def _over_two(ends: i64, near: i64, far: i64) -> i64:
    found = _two(ends, near, far, 1) | _two(ends, near, far, 6)
    return found | _two(ends, near, far, 7) | _two(ends, near, far, 8)


def _over_three(ends: i64, occupied: i64, victims: i64) -> i64:
    found = _three(ends, occupied, victims, 1) | _three(ends, occupied, victims, 6)
    return found | _three(ends, occupied, victims, 7) | _three(ends, occupied, victims, 8)


def _flanked(one: i64, other: i64, step: i64) -> i64:
    return one << step & other >> step | one >> step & other << step


def _one(ends: i64, hurdles: i64, step: i64) -> i64:
    return (ends << step & hurdles) << step | (ends >> step & hurdles) >> step


def _two(ends: i64, near: i64, far: i64, step: i64) -> i64:
    up = ((ends << step & near) << step & far) << step
    return up | ((ends >> step & near) >> step & far) >> step


def _three(ends: i64, occupied: i64, victims: i64, step: i64) -> i64:
    middles = occupied & occupied << step & occupied >> step
    middles &= victims | victims << step | victims >> step
    down = (ends >> 2 * step & middles) >> 2 * step
    return down | (ends & middles >> 2 * step) << 4 * step
