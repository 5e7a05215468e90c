"""Boards and pieces as one SVG file, for where there is no browser. It holds no words."""

from math import isqrt

from django.template.loader import render_to_string

from games.scene import Piece, Scene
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
    return _placed(pile_shapes([piece]), left, top, side / 100)


def board_at(scene: Scene, left: float, top: float, side: float) -> str:
    """A scene's board in a square of `side` pixels."""
    across, squares = isqrt(len(scene.tiles)), isqrt(len(scene.tiles[0].squares))
    inner = across * squares * 100 + (across - 1) * _SEAM
    whole = inner + 2 * _EDGE
    corners = {
        square: (x * 100 + x // squares * _SEAM, y * 100 + y // squares * _SEAM)
        for square, (x, y) in places(scene.tiles).items()
    }
    shapes = [
        _slab("shadow", -_EDGE, -_EDGE / 2, whole, 24),
        _slab("frame", -_EDGE, -_EDGE, whole, 22),
    ]
    for tile in scene.tiles:
        shapes.append(_slab("tile", *corners[tile.squares[0]], squares * 100, 9))
        for index, square in enumerate(tile.squares):
            x, y = corners[square]
            shade = "shaded" if sum(divmod(index, squares)) % 2 else "square"
            shapes.append(_slab(shade, x + _JOINT, y + _JOINT, 100 - 2 * _JOINT, 7))
    zones = zone_shapes(tuple(scene.tiles), tuple(scene.grounds), None)
    shapes.append(_placed(zones, 0, 0, inner / (across * squares * 100)))
    for square, corner in corners.items():
        piled = scene.piles[square].pieces if square in scene.piles else ()
        if pieces := (*piled, *(piece for at, piece in scene.tokens if at == square)):
            shapes.append(_placed(pile_shapes(pieces), *corner))
    board = _placed(f'<g class="{scene.surface}">{"".join(shapes)}</g>', _EDGE, _EDGE)
    return _placed(board, left, top, side / whole)


def _slab(kind: str, x: float, y: float, side: float, radius: int) -> str:
    return f'<rect class="{kind}" x="{x}" y="{y}" width="{side}" height="{side}" rx="{radius}"/>'


def _placed(shapes: str, x: float, y: float, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) scale({scale:.4f})">{shapes}</g>'
