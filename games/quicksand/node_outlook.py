"""What Quicksand's `expert` reads from the board, on top of what every level counts."""

from typing import Final

from games.engine.bits import BOARD, beside, count, four_turned, ground, lowest, nth_spin, weight
from games.engine.native import i64
from games.quicksand.node_reach import between, can_capture, over

# Where each feature starts, in the order of `games.quicksand.expert_weights`.
_RESERVE: Final = 32
_GROUND: Final = 50
_BESIDE_LARGE: Final = 68
_BESIDE_OWN: Final = 70
_OPENINGS: Final = 71
_ATTACKED: Final = 73
_CORNERED: Final = 76


def reserve_worth(weights: bytes, reserve: i64) -> i64:
    """Each size in store is one more way to threaten."""
    worth = weight(weights, _RESERVE + (reserve & 15))
    worth += weight(weights, _RESERVE + 6 + (reserve >> 4 & 15))
    return worth + weight(weights, _RESERVE + 12 + (reserve >> 8))


def board_worth(weights: bytes, mine: i64, theirs: i64, ones: i64, twos: i64) -> i64:
    """For the side that is to move, which owns `mine`."""
    worth = _standing(weights, mine, ones, twos) - _standing(weights, theirs, ones, twos)
    larges, empty = ones & twos, BOARD & ~(mine | theirs)
    worth += weight(weights, _BESIDE_LARGE) * count(mine & beside(theirs & larges))
    worth += weight(weights, _BESIDE_LARGE + 1) * count(theirs & beside(mine & larges))
    worth += weight(weights, _OPENINGS) * _openings(mine, ones, empty)
    worth += weight(weights, _OPENINGS + 1) * _openings(theirs, ones, empty)
    return worth + _danger(weights, mine, theirs, ones, twos)


def _standing(weights: bytes, own: i64, ones: i64, twos: i64) -> i64:
    worth = weight(weights, _BESIDE_OWN) * count(own & beside(own & ones))
    while own != 0:
        place = lowest(own)
        size = (ones >> place & 1) | (twos >> place & 1) << 1
        worth += weight(weights, _GROUND + 6 * (size - 1) + ground(place))
        own &= own - 1
    return worth


def _openings(own: i64, ones: i64, empty: i64) -> i64:
    """From how many squares a new pyramid would threaten `own`, and not be hopped over first."""
    return count(empty & over(empty, own) & ~between(own & ones, empty))


def _danger(weights: bytes, mine: i64, theirs: i64, ones: i64, twos: i64) -> i64:
    """A threat costs little while some spin parries it."""
    if not can_capture(theirs, mine, ones, twos):
        return 0
    attacked = mine & between(theirs & ones, BOARD & ~(mine | theirs))
    worth = weight(weights, _ATTACKED) * i64(attacked & ~twos != 0)
    worth += weight(weights, _ATTACKED + 1) * i64(attacked & ~ones != 0)
    worth += weight(weights, _ATTACKED + 2) * i64(attacked & ones & twos != 0)
    for number in range(i64(12)):
        # Another coaster each time, since most threats lie on one or two.
        spun = four_turned(theirs, mine, ones, twos, nth_spin(7 * number % 12))
        if not can_capture(spun[0], spun[1], spun[2], spun[3]):
            return worth
    return worth + 2 * weight(weights, _CORNERED)
