"""Pieces as images, after the drawings in `board/sprite.svg`."""

from functools import lru_cache

from PIL import Image

from games.scene import Piece
from icehouse.pages.previews.pen import Pen, Point

SEAT_COLOURS = {1: "#dc3a30", 2: "#2470d8", 3: "#2f9e4f", 4: "#f0b90f"}

_RIMS = {1: "#88241e", 2: "#164586", 3: "#1d6231", 4: "#957309"}
_HEIGHTS = {1: 42, 2: 59, 3: 76}
_FLOOR = 91
_HEADROOM = 90
_PERCH = 12
_ANT = "#2a1a12"
_ANT_LIMBS: tuple[tuple[Point, ...], ...] = (
    ((3, 46), (14, 39), (19, 29)),
    ((4, 50), (18, 51), (27, 58)),
    ((3, 53), (14, 63), (18, 77)),
    ((4, 28), (8, 20), (14, 17)),
)
#: From the tip up: each tier's height on the square, its half width and its colour.
_CONE_TIERS = ((80, 9, "#c99358"), (68, 18, "#bd844a"), (54, 25, "#ab713b"), (39, 26, "#98602f"))


@lru_cache(maxsize=256)
def figurine(pieces: tuple[Piece, ...], side: int) -> Image.Image:
    """What stands on one square, `side` pixels wide. Do not draw on it: it is shared."""
    pen = Pen(side)
    tip = 0.0
    for piece in pieces:
        if piece.shape == "pyramid":
            tip = min(max(_HEIGHTS[piece.size], tip + _PERCH), _HEADROOM)
            _pyramid(pen, piece, _FLOOR - tip)
        elif piece.shape == "ant":
            _ant(pen, piece)
        elif piece.shape == "cone":
            _cone(pen, piece)
        else:
            _counter(pen, piece.seat, (50, 50), 28)
    return pen.finish()


def _pyramid(pen: Pen, piece: Piece, top: float) -> None:
    height = _HEIGHTS[piece.size]
    base, half = top + height, height * 0.433
    tip, left, right = (50, top), (50 - half, base), (50 + half, base)
    pen.polygon([tip, left, right], SEAT_COLOURS[piece.seat] + ("66" if piece.covered else "d0"))
    pen.polygon([tip, left, (50 - half * 0.5, base)], "#ffffff40")
    pen.polygon([tip, right, (50 + half * 0.55, base)], "#00000030")
    pen.line([tip, left, right, tip], _RIMS[piece.seat], 1.6)
    for pip in range(piece.size):
        pen.oval((60 - half + 9 * pip, base - 6), 3, 3, "#ffffff")


def _ant(pen: Pen, piece: Piece) -> None:
    pen.oval((50, 50), 44, 44, _RIMS[piece.seat])
    pen.oval((50, 50), 41, 41, SEAT_COLOURS[piece.seat])
    pen.oval((50, 50), 41, 41, "#ffffff48")
    for limb in _ANT_LIMBS:
        for side in (-1, 1):
            pen.line([(50 + side * reach, y) for reach, y in limb], _ANT, 3.4)
    for y, across, down in ((33, 8.5, 8), (48, 6, 9), (70, 10.5, 14)):
        pen.oval((50, y), across, down, _ANT)
    if piece.laden:
        pen.slab((34, 1), 32, 5, "#5b4630")
        pen.slab((37, 4), 26, 3, "#ffffff")


def _cone(pen: Pen, piece: Piece) -> None:
    pen.line([(50, 22), (54, 9)], "#45270f", 5)
    for y, half, colour in (*_CONE_TIERS, (29, 18, "#835026")):
        scales = round(half / 8)
        for scale in range(scales):
            centre = (50 + (2 * scale + 1 - scales) * half / scales, y)
            pen.oval(centre, half / scales + 2.5, 13, "#45270f")
            pen.oval(centre, half / scales + 0.5, 11, colour)
    _counter(pen, piece.seat, (81, 81), 13)


def _counter(pen: Pen, seat: int, centre: Point, radius: float) -> None:
    pen.oval(centre, radius + 3, radius + 3, "#ffffff")
    pen.oval(centre, radius, radius, SEAT_COLOURS[seat])
