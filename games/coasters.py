"""The 6x6 board of four coasters that turn: its geometry, its notation and its choices."""

import re
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple, TypeVar

from games.grid import Grid
from games.menus import Choice, Menu
from games.phrases import Phrase, say
from games.scene import Sketch, Tile

GRID = Grid(6)
SQUARES = range(len(GRID.names))
ANGLES = (90, 180, 270)

TILES = (
    Tile("NW", say("Top left coaster (NW)"), GRID.block("a4", 3)),
    Tile("NE", say("Top right coaster (NE)"), GRID.block("d4", 3)),
    Tile("SW", say("Bottom left coaster (SW)"), GRID.block("a1", 3)),
    Tile("SE", say("Bottom right coaster (SE)"), GRID.block("d1", 3)),
)
#: The squares of each coaster, in rows from its top left.
COASTERS = {tile.key: tuple(GRID.squares[name] for name in tile.squares) for tile in TILES}

T = TypeVar("T")


class Spin(NamedTuple):
    """One coaster's turn, clockwise.

    >>> GRID.names[DESTINATIONS[Spin("SW", 90)][GRID.squares["a1"]]]
    'a3'
    """

    coaster: str
    angle: int

    def __str__(self) -> str:
        return f"/{self.coaster}{self.angle}"

    def carry(self, board: tuple[T, ...]) -> tuple[T, ...]:
        """The board after the turn, given as what stands on each square."""
        return _CARRIERS[self](board)

    def sketch(self) -> Sketch:
        """The turn as something to draw."""
        return Sketch(turn=(self.coaster, self.angle))


def _destinations(spin: Spin) -> tuple[int, ...]:
    squares = COASTERS[spin.coaster]
    destinations = list(SQUARES)
    for place, square in enumerate(squares):
        row, column = divmod(place, 3)
        for _ in range(spin.angle // 90):
            row, column = column, 2 - row
        destinations[square] = squares[3 * row + column]
    return tuple(destinations)


SPINS = tuple(Spin(coaster, angle) for coaster in COASTERS for angle in ANGLES)
#: For each turn of a coaster, where it takes each square.
DESTINATIONS = {spin: _destinations(spin) for spin in SPINS}
_CARRIERS: dict[Spin, Callable[[tuple[Any, ...]], tuple[Any, ...]]] = {
    spin: itemgetter(*map(DESTINATIONS[spin].index, SQUARES)) for spin in SPINS
}

# These match more than the board has, so that a refusal can name what is missing.
SQUARE_PATTERN = r"[a-z][0-9]"
SPIN_PATTERN = r"/(?P<coaster>[ns][we])(?P<angle>[0-9]{1,3})[°º˚]?"


def read_spin(match: re.Match[str]) -> Spin | None:
    """The turn that `SPIN_PATTERN` matched, if it did."""
    return Spin(match["coaster"].upper(), int(match["angle"])) if match["coaster"] else None


def no_such_square(name: str) -> Phrase:
    """The objection to a square that is off the board."""
    return say("There is no square {square}: the board runs from a1 to f6", square=name)


NO_SUCH_ANGLE = say("A coaster turns by 90, 180 or 270 degrees")

_ARROW_LABELS = {
    90: say("A quarter turn clockwise"),
    180: say("A half turn"),
    270: say("A quarter turn anticlockwise"),
}
_TILE_NAMES = {tile.key: tile.name for tile in TILES}
_PICK_AN_ARROW = say("Pick how far the coaster turns")


@cache
def arrow_choice(spin: Spin) -> Choice:
    """The arrow that turns a coaster and ends the move."""
    angle = str(spin.angle)
    return Choice("turn", angle, angle, _ARROW_LABELS[spin.angle], sketch=spin.sketch())


def tile_choice(coaster: str, arrows: tuple[Choice, ...]) -> Choice:
    """The pick of a coaster, which leads to its arrows."""
    then = Menu(_PICK_AN_ARROW, arrows)
    return Choice("tile", coaster, f"/{coaster}", _TILE_NAMES[coaster], then)
