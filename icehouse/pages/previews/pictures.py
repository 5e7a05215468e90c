"""The pictures that chat apps show for a link. They hold no words, so they suit every language."""

from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from math import isqrt
from threading import Lock
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFilter

from games import all_games
from games.scene import Ground, Piece, Scene, Surface
from icehouse.guards.limits import QuickLimit
from icehouse.lib.refusals import OverLimit
from icehouse.pages.previews.figurines import SEAT_COLOURS, figurine
from icehouse.pages.previews.pen import Pen, Point
from icehouse.tables.models import Table
from icehouse.tables.presenters.samples import sample_scene

SIZE = (1200, 630)
PAPER = "#f6f0e6"
#: New positions drawn by one process. Past this a table gets its game's sample, and no message.
DRAWINGS = QuickLimit(uses=20, seconds=10, message="")

# In the middle, because some apps crop the picture to a square.
_BOARD_SIDE, _BOARD_CORNER = 560, (320, 32)
#: Frame, joints, squares and shaded squares, as in `board.css`.
_PAINTS = {
    "coasters": ("#59402d", "#d8c5a2", "#f8efdc", "#eee0c4"),
    "pavement": ("#4a5a3a", "#aaa391", "#e6e1d6", "#dcd6c9"),
}
#: In hundredths of the board.
_EDGE, _SEAM, _JOINT = 2.4, 1.6, 0.3
#: The pyramids beside the board: seat, size and the middle of the base.
_BYSTANDERS = ((1, 3, 132), (4, 1, 236), (2, 3, 1068), (3, 1, 964))

#: One drawing at a time, so that requests which come together share it.
_easel = Lock()


class _Floor(NamedTuple):
    """A board with nothing on it."""

    surface: Surface
    tiles: tuple[tuple[str, ...], ...]


class _Board(NamedTuple):
    """All of a scene that a picture shows, in a form that can key a cache."""

    floor: _Floor
    grounds: tuple[Ground, ...]
    piles: tuple[tuple[str, tuple[Piece, ...]], ...]

    @staticmethod
    def of(scene: Scene) -> "_Board":
        floor = _Floor(scene.surface, tuple(tile.squares for tile in scene.tiles))
        piles = sorted((square, pile.pieces) for square, pile in scene.piles.items())
        return _Board(floor, scene.grounds, tuple(piles))


def table_preview(table: Table) -> bytes:
    """A table's public position as a PNG, or its game's sample while the board is empty."""
    scene = table.position.scene()
    with _easel:
        if scene.piles:
            with suppress(OverLimit):
                return _position_preview(_Board.of(scene))
        return _sample_preview(_Board.of(sample_scene(table.rules)))


def site_preview() -> bytes:
    """The first three games side by side, as a PNG."""
    with _easel:
        return _site_preview()


@lru_cache(maxsize=1)
def _site_preview() -> bytes:
    picture, side, step = Image.new("RGB", SIZE, PAPER), 344, 376
    boards = [_Board.of(sample_scene(game)) for game in all_games()[:3]]
    for place, board in enumerate(boards):
        left = (SIZE[0] - side - step * (len(boards) - 1)) // 2 + step * place
        _lay_floor(picture, board.floor, (left, 228), side)
        _set_up(picture, board, (left, 228), side)
    row = ((4, 1, 392), (3, 2, 462), (2, 3, 550), (1, 3, 650), (4, 2, 738), (2, 1, 808))
    for seat, size, middle in row:
        _stand(picture, (Piece("pyramid", seat, size),), (middle - 90, 20), 180)
    return _png(picture)


@lru_cache(maxsize=64)
def _position_preview(board: _Board) -> bytes:
    DRAWINGS.spend("positions")  # Here, so that a picture already drawn costs nothing.
    return _draw(board)


@lru_cache(maxsize=16)
def _sample_preview(board: _Board) -> bytes:
    return _draw(board)


def _draw(board: _Board) -> bytes:
    picture = _backdrop(board.floor).copy()
    _set_up(picture, board, _BOARD_CORNER, _BOARD_SIDE)
    return _png(picture)


@lru_cache(maxsize=4)
def _backdrop(floor: _Floor) -> Image.Image:
    picture = Image.new("RGB", SIZE, PAPER)
    _lay_floor(picture, floor, _BOARD_CORNER, _BOARD_SIDE)
    for seat, size, middle in _BYSTANDERS:
        _stand(picture, (Piece("pyramid", seat, size),), (middle - 130, 180), 260)
    return picture


def _lay_floor(picture: Image.Image, floor: _Floor, corner: tuple[int, int], side: int) -> None:
    frame, joints, *shades = _PAINTS[floor.surface]
    pen = Pen(side)
    pen.slab((0, 0), 99.9, 3.2, frame)
    width, places = _layout(floor)
    for squares in floor.tiles:
        across = isqrt(len(squares))
        x, y = places[squares[0]]
        pen.slab((x - _JOINT, y - _JOINT), across * width + _JOINT, 1.4, joints)
        for index, square in enumerate(squares):
            pen.slab(places[square], width - _JOINT, 1.1, shades[sum(divmod(index, across)) % 2])
    left, top = corner
    shadow = Image.new("L", SIZE)
    shadow.paste(70, (left, top + 10, left + side, top + side + 10))
    picture.paste("#3c2814", mask=shadow.filter(ImageFilter.GaussianBlur(12)))
    image = pen.finish()
    picture.paste(image, corner, image)


def _set_up(picture: Image.Image, board: _Board, corner: Point, side: int) -> None:
    """Paint the homes on a floor that is already laid, and stand the piles on it."""
    width, places = _layout(board.floor)
    scale = side / 100
    pixels = round((width - _JOINT) * scale)
    corners = {at: (corner[0] + x * scale, corner[1] + y * scale) for at, (x, y) in places.items()}
    draw = ImageDraw.Draw(picture, "RGBA")
    for square, seat, role in board.grounds:
        if role == "home":
            x, y = corners[square]
            draw.rounded_rectangle((x, y, x + pixels, y + pixels), scale, SEAT_COLOURS[seat] + "40")
    for square, pieces in board.piles:
        _stand(picture, pieces, corners[square], pixels)


def _stand(picture: Image.Image, pieces: tuple[Piece, ...], corner: Point, side: int) -> None:
    image = figurine(pieces, side)
    picture.paste(image, (round(corner[0]), round(corner[1])), image)


def _layout(floor: _Floor) -> tuple[float, dict[str, Point]]:
    """A square's width and each square's top left corner, in hundredths of the board."""
    tiles, squares = isqrt(len(floor.tiles)), isqrt(len(floor.tiles[0]))
    width = (100 - 2 * _EDGE - (tiles - 1) * _SEAM + _JOINT) / (tiles * squares)

    def offset(tile: int, square: int) -> float:
        return _EDGE + tile * (squares * width + _SEAM) + square * width

    return width, {
        name: (offset(tile % tiles, index % squares), offset(tile // tiles, index // squares))
        for tile, names in enumerate(floor.tiles)
        for index, name in enumerate(names)
    }


def _png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
