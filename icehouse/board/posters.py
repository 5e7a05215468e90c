"""Boards and pieces as one SVG file, for where there is no browser. It holds no words."""

from math import isqrt

from django.template.loader import render_to_string

from games.scene import Piece, Scene, Tile
from icehouse.board.drawings import pile_shapes
from icehouse.board.places import places
from icehouse.board.zones import zone_shapes

# Lengths are in hundredths of a square.
_EDGE, _SEAM, _JOINT = 20, 10, 2


def poster(shapes: str, size: tuple[int, int], paper: str) -> str:
    """A whole file, with the sprite, around what `board_at` and `piece_at` have drawn."""
    width, height = size
    context = {"shapes": shapes, "width": width, "height": height, "paper": paper}
    return render_to_string("board/poster.svg", context)


def piece_at(piece: Piece, left: float, top: float, side: float) -> str:
    """One piece in a square of `side` pixels."""
    return placed(pile_shapes([piece]), left, top, side / 100)


def board_at(scene: Scene, left: float, top: float, side: float) -> str:
    """A scene's board in a square of `side` pixels."""
    board = Board(scene)
    shapes = [*map(board.tile, scene.tiles), board.zones()]
    for square, corner in board.corners.items():
        piled = scene.piles[square].pieces if square in scene.piles else ()
        if pieces := (*piled, *(piece for at, piece in scene.tokens if at == square)):
            shapes.append(placed(pile_shapes(pieces), *corner))
    return board.framed("".join(shapes), left, top, side)


class Board:
    """The parts of a scene's board, measured from the top left of its first square."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        across, self._squares = isqrt(len(scene.tiles)), isqrt(len(scene.tiles[0].squares))
        self._inner = scene.size * 100 + (across - 1) * _SEAM
        #: Each square's top left.
        self.corners = {
            square: (x * 100 + x // self._squares * _SEAM, y * 100 + y // self._squares * _SEAM)
            for square, (x, y) in places(scene.tiles).items()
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

    def zones(self) -> str:
        zones = zone_shapes(tuple(self._scene.tiles), tuple(self._scene.grounds), None)
        return placed(zones, 0, 0, self._inner / (self._scene.size * 100))

    def framed(self, shapes: str, left: float, top: float, side: float) -> str:
        """These shapes on the frame, in a square of `side` pixels."""
        whole = self._inner + 2 * _EDGE
        shadow = _slab("shadow", -_EDGE, -_EDGE / 2, whole, 24)
        frame = _slab("frame", -_EDGE, -_EDGE, whole, 22)
        board = f'<g class="{self._scene.surface}">{shadow}{frame}{shapes}</g>'
        return placed(placed(board, _EDGE, _EDGE), left, top, side / whole)


def _slab(kind: str, x: float, y: float, side: float, radius: int) -> str:
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>'


def placed(shapes: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) scale({scale:.4f})">{shapes}</g>'
