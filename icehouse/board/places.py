"""Where each square of a scene lies."""

from collections.abc import Sequence
from math import isqrt

from games.scene import Tile

#: A column and a row, counted from the top left.
Place = tuple[int, int]


def places(tiles: Sequence[Tile]) -> dict[str, Place]:
    """Each square's place on the whole board."""
    across, side = isqrt(len(tiles)), isqrt(len(tiles[0].squares))
    return {
        square: (number % across * side + index % side, number // across * side + index // side)
        for number, tile in enumerate(tiles)
        for index, square in enumerate(tile.squares)
    }
