"""A move as the presses and drags that make it, whatever drives the browser."""

from cmath import rect
from math import radians
from typing import NamedTuple

#: True in a page whose board stands still, with nothing over it to stop a second press.
SETTLED = """() => !document.querySelector("[data-playing], .shield")
    && document.querySelector(".board[data-ready]").getAnimations({ subtree: true }).length === 0"""


class Press(NamedTuple):
    name: str


class Carry(NamedTuple):
    """From the button that picks `source` to the one that picks `target`."""

    source: str
    target: str

    @property
    def ready(self):
        return f'button[value="{self.source}"]:is([data-drags], .stock[data-offer])'

    def points(self, box_of):
        start, end = _centre(box_of(self.ready)), _centre(box_of(f'[value="{self.target}"]'))
        return [_point(start + (end - start) * share) for share in (0, 0.5, 1)]


class Turn(NamedTuple):
    """Round a tile, starting between two of its squares."""

    tile: str
    angle: int

    @property
    def ready(self):
        return f'button[value="tile:{self.tile}"][data-offer]'

    def points(self, box_of, start=20):
        box = box_of(f'[data-tile="{self.tile}"]')
        way = range(0, -91, -30) if self.angle == 270 else range(0, self.angle + 1, 30)
        return [_point(_centre(box) + rect(box["width"] * 0.4, radians(start + by))) for by in way]


def own_choices(menu, move):
    """A move's choices, without those that make themselves."""
    chain = menu.trace(move)
    menus = [menu, *(choice.then for choice in chain)]
    return [
        choice
        for choice, among in zip(chain, menus, strict=False)
        if len(among.choices) > 1 or choice.spot == "button"
    ]


def gestures(menu, move):
    """The fewest gestures that make a move."""
    chain = menu.trace(move)
    for before, choice, after in zip((None, *chain), chain, (*chain[1:], None), strict=False):
        name = f"{choice.spot}:{choice.key}"
        if choice.spot == "turn":
            yield Turn(*choice.sketch.turn)
        elif choice.spot == "square" and choice.sketch.paths:
            yield Carry(f"square:{choice.sketch.paths[0][0]}", name)
        elif choice.spot == "square" and before and before.spot == "stock":
            yield Carry(f"stock:{before.key}", name)
        elif not _is_taken_up(choice, after) and choice in own_choices(menu, move):
            yield Press(name)


def _is_taken_up(choice, after):
    """Whether the drag that picks `after` picks this choice on its way."""
    if after is None:
        return False
    if choice.spot == "square":
        return bool(after.sketch.paths) and after.sketch.paths[0][0] == choice.key
    return (choice.spot, after.spot) in {("stock", "square"), ("tile", "turn")}


def _centre(box):
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def _point(point):
    return point.real, point.imag
