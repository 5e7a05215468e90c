"""Which spins could close a sandwich. It looks at all four coasters at once, to be quick."""

from typing import Final

from games.engine.bits import all_turned
from games.engine.native import i64
from games.engine.places import RANK

# The files and the ranks just before the seams between coasters.
_FILE_C: Final = 0b0000100_0000100_0000100_0000100_0000100_0000100 << 8
_RANK_3: Final = 0b0111111_0000000_0000000 << 8
_FILE_D: Final = _FILE_C << 1
_RANK_4: Final = _RANK_3 << 7


def closing(captors: i64, prey: i64) -> tuple[i64, i64, i64]:
    """For one, two and three quarter turns: a square of each coaster whose turn would do so."""
    once = all_turned(captors), all_turned(prey)
    twice = all_turned(once[0]), all_turned(once[1])
    thrice = all_turned(twice[0]), all_turned(twice[1])
    now = captors, prey
    return _closing(now, once), _closing(now, twice), _closing(now, thrice)


def _closing(now: tuple[i64, i64], turned: tuple[i64, i64]) -> i64:
    return (
        _along(now, turned, 1, _FILE_D, _FILE_C)
        | _along(now, turned, RANK - 1, _FILE_C | _RANK_4, _FILE_D | _RANK_3)
        | _along(now, turned, RANK, _RANK_4, _RANK_3)
        | _along(now, turned, RANK + 1, _FILE_D | _RANK_4, _FILE_C | _RANK_3)
    )


def _along(now: tuple[i64, i64], turned: tuple[i64, i64], step: i64, back: i64, on: i64) -> i64:
    """`back` and `on` are the middles that have a seam a step back, and a step on."""
    first, last = now[0] << step, now[0] >> step
    new_first, new_last = turned[0] << step, turned[0] >> step
    middle_turns = turned[1] & (back | on)
    middle_turns &= (first & back | new_first & ~back) & (last & on | new_last & ~on)
    first_turns = now[1] & back & new_first & last
    last_turns = now[1] & on & first & new_last
    return middle_turns | first_turns >> step | last_turns << step
