"""Homes and goals, each drawn once over all of its squares. A square is 100 wide."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import isqrt

from django.utils.translation import gettext

from games.scene import Ground, Tile
from icehouse.board.places import Place, places
from icehouse.lib.i18n import colour_name

_BAND = 11
_SIGNS = {"home": "house", "goal": "pennant"}
_QUARTERS = {"home": 30, "goal": 70}


@lru_cache(maxsize=256)
def zone_shapes(tiles: tuple[Tile, ...], grounds: tuple[Ground, ...], viewer: int | None) -> str:
    """SVG elements for the whole board, with the zones of the `viewer`'s seat marked."""
    placed = places(tiles)
    zones: dict[tuple[str, int], list[Place]] = defaultdict(list)
    for square, seat, role in grounds:
        if square in placed:
            zones[role, seat].append(placed[square])
    return "".join(
        f'<g class="zone zone--{role} seat-{seat}{" is-mine" * (seat == viewer)}">'
        f"{_zone(role, seat, first, last, isqrt(len(placed)))}</g>"
        for (role, seat), squares in zones.items()
        for first, last in _blocks(squares)
    )


def zone_names(grounds: Iterable[Ground]) -> dict[str, str]:
    """By square, what a screen reader hears after its name."""
    names: dict[str, str] = defaultdict(str)
    for square, seat, role in grounds:
        name = gettext("%(who)s's home") if role == "home" else gettext("%(who)s's goal")
        names[square] += ", " + name % {"who": colour_name(seat)}
    return names


def _blocks(squares: Sequence[Place]) -> Iterator[tuple[Place, Place]]:
    """The first and last place of the rectangle that the squares fill, else of each square."""
    columns, rows = (sorted(axis) for axis in zip(*squares, strict=True))
    if (columns[-1] - columns[0] + 1) * (rows[-1] - rows[0] + 1) == len(squares):
        yield (columns[0], rows[0]), (columns[-1], rows[-1])
    else:
        yield from ((place, place) for place in squares)


def _zone(role: str, seat: int, first: Place, last: Place, size: int) -> str:
    (left, top), (right, bottom) = first, last
    x, y = left * 100, top * 100
    width, height = (right - left + 1) * 100, (bottom - top + 1) * 100
    area = f'x="{x + 4}" y="{y + 4}" width="{width - 8}" height="{height - 8}" rx="8"'
    shapes = f'<rect class="zone__area" {area}/>'
    if role == "home" and (bands := _bands(x, y, width, height, size * 100)):
        shapes += f'<path class="zone__band" stroke-width="{_BAND}" d="{bands}"/>'
    # Two homes and two goals may share a square, so each has a quarter of it for its sign.
    across = _QUARTERS[role]
    down = across if height > width else 100 - across
    sign = f'<use class="zone__sign" href="#{_SIGNS[role]}-{seat}" x="-50" y="-50"/>'
    return shapes + "".join(
        f'<g transform="translate({at_x + across} {at_y + down}) scale(.3)">{sign}</g>'
        for at_x, at_y in product(range(x, x + width, 100), range(y, y + height, 100))
    )


def _bands(x: int, y: int, width: int, height: int, edge: int) -> str:
    """A line along each of a zone's long sides that lies on the board's edge."""
    inset = _BAND / 2
    # Two homes may share a corner, so each band stops short of it.
    short = _BAND + 3 if width != height else 0
    lines = []
    if width >= height:
        rows = [inset] * (y == 0) + [edge - inset] * (y + height == edge)
        lines += [f"M{x + short} {row}h{width - 2 * short}" for row in rows]
    if height >= width:
        columns = [inset] * (x == 0) + [edge - inset] * (x + width == edge)
        lines += [f"M{column} {y + short}v{height - 2 * short}" for column in columns]
    return "".join(lines)
