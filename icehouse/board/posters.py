"""Boards and pieces as one SVG file, for where there is no browser. It holds no words."""

from collections.abc import Iterable, Iterator, Sequence
from math import isqrt
from typing import TypeVar

from django.template.loader import render_to_string

from games.core import Event
from games.records import Shape
from games.scene import Piece, Scene, Sketch, Tile
from icehouse.board.drawings import pile_shapes
from icehouse.board.pictures import Picture
from icehouse.board.places import places
from icehouse.board.shapes import outline
from icehouse.board.zones import zone_shapes

_T = TypeVar("_T")

# Lengths are in hundredths of a square.
_EDGE, _SEAM, _JOINT = 20, 10, 2
#: How far from its last square's centre an arrow stops, so that its head shows.
_SHORT_OF_CENTRE = 45


def poster(shapes: str, size: tuple[int, int], paper: str) -> str:
    """A whole file, with the sprite, around what `board_at` and `piece_at` have drawn."""
    width, height = size
    context = {"shapes": shapes, "width": width, "height": height, "paper": paper}
    return render_to_string("board/poster.svg", context)


def piece_at(piece: Piece, left: float, top: float, side: float) -> str:
    """One piece in a square of `side` pixels."""
    return placed(pile_shapes([piece]), left, top, side / 100)


def board_at(
    scene: Scene,
    left: float,
    top: float,
    side: float,
    *,
    facing: int = 0,
    events: Iterable[Event] = (),
    notes: Iterable[Shape] = (),
) -> str:
    """A scene's board in a square of `side` pixels, marked with the `events` that led to it."""
    picture = Picture(scene)
    picture.recall(events)
    board = Board(scene, facing)
    shapes = [*map(board.tile, board.tiles), board.zones(), *_marks(board, picture)]
    for square, corner in board.corners.items():
        piled = scene.piles[square].pieces if square in scene.piles else ()
        if pieces := (*piled, *(piece for at, piece in scene.tokens if at == square)):
            shapes.append(placed(pile_shapes(pieces), *corner))
        elif gone := [piece for at, piece in picture.traces if at == square]:
            shapes.append(f'<g opacity=".5">{placed(pile_shapes(gone), *corner)}</g>')
    paths = tuple(picture.paths)
    for path, piece in zip(paths, Sketch(paths=paths).travellers(), strict=True):
        shapes.append(board.arrow(path, f"way seat-{piece.seat:d}" if piece else "trail"))
    shapes += map(board.note, notes)
    return board.framed("".join(shapes), left, top, side)


def _marks(board: "Board", picture: Picture) -> Iterator[str]:
    for square, marks in picture.marks.items():
        x, y = board.corners[square]
        for mark in marks:
            yield _slab(mark, x + _JOINT, y + _JOINT, 100 - 2 * _JOINT, 7)
        if "taken" in marks:
            yield f'<path class="cross" d="M{x + 11} {y + 11}l18 18m0-18l-18 18"/>'
    for tile in board.tiles:
        if picture.turned and picture.turned[0] == tile.key:
            yield board.halo(tile)


class Board:
    """The parts of a scene's board, measured from the top left of its first square."""

    def __init__(self, scene: Scene, facing: int = 0) -> None:
        self._scene = scene
        #: In rows from the top left, once the board is turned clockwise by `facing`.
        self.tiles = tuple(
            tile._replace(squares=_turned(tile.squares, facing))
            for tile in _turned(scene.tiles, facing)
        )
        across, self._squares = isqrt(len(scene.tiles)), isqrt(len(scene.tiles[0].squares))
        self._inner = scene.size * 100 + (across - 1) * _SEAM
        #: Each square's top left.
        self.corners = {
            square: (x * 100 + x // self._squares * _SEAM, y * 100 + y // self._squares * _SEAM)
            for square, (x, y) in places(self.tiles).items()
        }

    def tile(self, tile: Tile) -> str:
        shapes = _slab("tile", *self.corners[tile.squares[0]], self._squares * 100, 9)
        for index, square in enumerate(tile.squares):
            x, y = self.corners[square]
            shade = "shaded" if sum(divmod(index, self._squares)) % 2 else "square"
            shapes += _slab(shade, x + _JOINT, y + _JOINT, 100 - 2 * _JOINT, 7)
        return shapes

    def hollow(self, tile: Tile) -> str:
        """The frame, where a tile has been lifted off it."""
        return _slab("frame", *self.corners[tile.squares[0]], self._squares * 100, 9)

    def halo(self, tile: Tile) -> str:
        """The sign of a tile that has just been turned."""
        return _slab("turned", *self.corners[tile.squares[0]], self._squares * 100, 9)

    def arrow(self, squares: Sequence[str], kind: str) -> str:
        """Through these squares. Its head is drawn here, since a marker takes no line's colour."""
        *way, last = (complex(*self.corners[square]) + 50 + 50j for square in squares)
        if not (way and (hop := last - way[-1])):
            return ""
        ahead = hop / abs(hop)
        end = last - ahead * _SHORT_OF_CENTRE
        head = _points([end + ahead * 26, end + ahead * 15j, end - ahead * 15j])
        shapes = f'<polyline points="{_points([*way, end])}"/><polygon points="{head}"/>'
        return f'<g class="arrow {kind}">{shapes}</g>'

    def note(self, shape: Shape) -> str:
        """An arrow or a circle that somebody drew."""
        if not {shape.start, shape.end} <= self.corners.keys():
            return ""
        (left, top), (x, y) = self.corners[shape.start], self.corners[shape.end]
        drawn = outline((left / 100, top / 100), (x / 100, y / 100))
        return placed(f'<g class="note note-{shape.colour}">{drawn}</g>', 50, 50, 100)

    def zones(self) -> str:
        zones = zone_shapes(self.tiles, tuple(self._scene.grounds), None)
        return placed(zones, 0, 0, self._inner / (self._scene.size * 100))

    def framed(self, shapes: str, left: float, top: float, side: float) -> str:
        """These shapes on the frame, in a square of `side` pixels."""
        whole = self._inner + 2 * _EDGE
        shadow = _slab("shadow", -_EDGE, -_EDGE / 2, whole, 24)
        frame = _slab("frame", -_EDGE, -_EDGE, whole, 22)
        board = f'<g class="{self._scene.surface}">{shadow}{frame}{shapes}</g>'
        return placed(placed(board, _EDGE, _EDGE), left, top, side / whole)


def _turned(grid: Sequence[_T], facing: int) -> tuple[_T, ...]:
    """A square grid, in rows, turned clockwise."""
    side = isqrt(len(grid))
    for _ in range(facing // 90):
        grid = [each for column in range(side) for each in grid[column::side][::-1]]
    return tuple(grid)


def _points(points: Iterable[complex]) -> str:
    return " ".join(f"{point.real:.0f},{point.imag:.0f}" for point in points)


def _slab(kind: str, x: float, y: float, side: float, radius: int) -> str:
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>'


def placed(shapes: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) scale({scale:.4f})">{shapes}</g>'
