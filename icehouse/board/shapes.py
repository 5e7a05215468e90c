"""The arrows and circles that people draw on a board. `static/js/study/shapes.js` is its twin."""

from cmath import polar
from collections.abc import Iterable
from math import degrees

from games.records import Shape
from games.scene import Scene
from icehouse.board.places import places


def shapes_layer(scene: Scene, shapes: Iterable[Shape]) -> str:
    """An SVG to lie over the squares."""
    at = places(scene.tiles)
    side = max(x for x, _y in at.values()) + 1
    drawn = "".join(
        f'<g class="shape shape--{shape.colour}">{outline(at[shape.start], at[shape.end])}</g>'
        for shape in shapes
    )
    box = f"-.5 -.5 {side} {side}"
    return f'<svg class="board__shapes" viewBox="{box}" aria-hidden="true">{drawn}</svg>'


def outline(start: tuple[float, float], end: tuple[float, float]) -> str:
    """One shape, unpainted. A square is one unit wide, and its place is its centre."""
    length, angle = polar(complex(*end) - complex(*start))
    if not length:
        return f'<circle cx="{start[0]}" cy="{start[1]}" r=".43"/>'
    neck, tip = f"{length - 0.45:.2f}", f"{length - 0.1:.2f}"
    turned = f"translate({start[0]} {start[1]}) rotate({degrees(angle):.0f})"
    return f'<path transform="{turned}" d="M.2-.07H{neck}V-.22L{tip} 0L{neck} .22V.07H.2z"/>'
