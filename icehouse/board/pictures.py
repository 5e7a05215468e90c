"""What a board shows once sketches are applied. `picture.js` does the same in the browser."""

from collections.abc import Iterable
from functools import lru_cache
from math import isqrt
from typing import Literal, TypeVar

from games.core import RECAP, Event
from games.scene import Mark, Piece, Scene, Sketch

Thing = TypeVar("Thing")


class Picture:
    """A scene under a growing heap of sketches."""

    def __init__(self, scene: Scene) -> None:
        self._tiles = {tile.key: tile.squares for tile in scene.tiles}
        self.piles = dict(scene.piles)
        self.ghosts: dict[str, Literal["coming", "going"]] = {}
        self.marks: dict[str, tuple[Mark, ...]] = dict.fromkeys(scene.reach(), ("reach",))
        self.paths: list[tuple[str, ...]] = []
        self.tokens: list[tuple[str, Piece]] = list(scene.tokens)
        #: What was on a square in the last round, and is gone.
        self.traces: list[tuple[str, Piece]] = []
        self.turned: tuple[str, int] | None = None

    def apply(self, sketch: Sketch, *, preview: bool = False) -> None:
        """Add a sketch. In a preview, piles that come or go are drawn as ghosts."""
        if sketch.turn:
            self._turn(*sketch.turn)
        for square, pile in sketch.piles:
            if pile:
                self.piles[square] = pile
            elif not preview:
                self.piles.pop(square, None)
            if preview:
                self.ghosts[square] = "coming" if pile else "going"
        for square, mark in sketch.marks:
            if mark not in (marks := self.marks.get(square, ())):
                self.marks[square] = (*marks, mark)
        self.paths += sketch.paths
        self.tokens += sketch.tokens

    def recall(self, events: Iterable[Event]) -> None:
        """Mark the turn that led to this scene, whose piles already stand where it left them."""
        piles, tokens = self.piles, self.tokens
        self.piles, self.tokens = {}, []
        for event in events:
            self.apply(event.sketch)
            if event.kind == RECAP:
                self.traces += event.sketch.tokens
        self.piles, self.tokens = piles, tokens

    def _turn(self, tile: str, angle: int) -> None:
        carried = _destinations(self._tiles[tile], angle)
        self.piles = _carry(self.piles, carried)
        self.ghosts = _carry(self.ghosts, carried)
        self.marks = _carry(self.marks, carried)
        # A path that touches the tile would now point at the wrong squares.
        self.paths = [path for path in self.paths if carried.keys().isdisjoint(path)]
        self.turned = (tile, angle)


def scene_after(scene: Scene, events: Iterable[Event]) -> Scene:
    """The scene part of the way through a turn, once `events` have happened."""
    changed = Picture(scene)
    for event in events:
        changed.apply(event.sketch)
    return scene._replace(piles=changed.piles)


def _carry(things: dict[str, Thing], carried: dict[str, str]) -> dict[str, Thing]:
    return {carried.get(square, square): thing for square, thing in things.items()}


@lru_cache(maxsize=64)
def _destinations(squares: tuple[str, ...], angle: int) -> dict[str, str]:
    side = isqrt(len(squares))
    destinations = {}
    for index, square in enumerate(squares):
        row, column = divmod(index, side)
        for _ in range(angle // 90):
            row, column = column, side - 1 - row
        destinations[square] = squares[row * side + column]
    return destinations
