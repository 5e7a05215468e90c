"""Between the rules' own values and the engine's numbers."""

from collections.abc import Iterable

from games.coasters import Spin
from games.engine.moves import spin_in
from games.engine.places import place_of
from games.pyramids import Reserve

COASTER_NAMES = ("SW", "SE", "NW", "NE")


def packed_squares(squares: Iterable[int]) -> int:
    return sum(1 << place_of(square) for square in squares)


def packed_reserve(reserve: Reserve) -> int:
    smalls, mediums, larges = reserve
    return smalls | mediums << 4 | larges << 8


def spin_of(move: int) -> Spin | None:
    coaster, quarters = divmod(spin_in(move), 4)
    return Spin(COASTER_NAMES[coaster], 90 * quarters) if quarters else None
