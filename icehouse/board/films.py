"""A few turns as one SVG file that plays them over and over, with no script and no words."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.scene import Piece, Pile, Scene, Sketch, Tile
from icehouse.board.drawings import pile_shapes
from icehouse.board.pictures import Picture
from icehouse.board.posters import Board, placed, poster

_SIDE = 320
_BEAT_SECONDS = 1.1
#: The part of a beat in which things move. The eye catches up in the rest.
_MOTION = 0.6
_STILL = Sketch()


def film(scene: Scene, sketches: Iterable[Sketch]) -> str:
    """Each sketch that changes the board is a beat, and there are pauses at both ends."""
    board, picture = Board(scene), Picture(scene)
    beats = [_STILL, *(each for each in sketches if each.piles or each.turn), _STILL, _STILL]
    frames = ""
    for number, sketch in enumerate(beats):
        frames += _Beat(board, number, len(beats)).frame(scene.tiles, picture.piles, sketch)
        picture.apply(sketch)
    tiles = "".join(map(board.tile, scene.tiles))
    return _file(board, tiles + board.zones() + frames)


def still(scene: Scene) -> str:
    """What stands in for a film, for those who have asked for no motion."""
    board = Board(scene)
    piles = (_drawn(board, square, pile.pieces) for square, pile in scene.piles.items())
    return _file(board, "".join([*map(board.tile, scene.tiles), board.zones(), *piles]))


def _file(board: Board, shapes: str) -> str:
    return poster(board.framed(shapes, 0, 0, _SIDE), (_SIDE, _SIDE), "none")


def _drawn(board: Board, square: str, pieces: Sequence[Piece]) -> str:
    """Larger than life, since the picture is small."""
    x, y = board.corners[square]
    return placed(pile_shapes(pieces), x - 12, y - 18, 1.24)


@dataclass(frozen=True)
class _Beat:
    """Every animation lasts the whole film, so that they stay in step as it repeats."""

    board: Board
    number: int
    count: int

    def frame(self, tiles: Sequence[Tile], piles: Mapping[str, Pile], sketch: Sketch) -> str:
        """The piles as they stand before the sketch, and what it does to them."""
        changes = dict(sketch.piles)
        journeys = {path[0]: path for path in sketch.paths if path[-1] in changes}
        arrivals = {path[-1] for path in journeys.values()}
        turned = next((tile for tile in tiles if sketch.turn and tile.key == sketch.turn[0]), None)
        shapes = []
        for square, pile in sorted(piles.items(), key=lambda item: item[0] in journeys):
            drawn = _drawn(self.board, square, pile.pieces)
            if square in journeys:
                shapes.append(self._travelling(drawn, journeys[square]))
            elif square in changes:
                shapes.append(self._fading(drawn, 1, 0))
            elif not (turned and square in turned.squares):
                shapes.append(drawn)
        for square, new in changes.items():
            if new and square not in arrivals:
                shapes.append(self._fading(_drawn(self.board, square, new.pieces), 0, 1))
        for square, piece in sketch.tokens:
            shapes.append(self._fading(_drawn(self.board, square, [piece]), 1, 1, 0))
        if turned and sketch.turn:
            shapes.append(self._turning(turned, piles, sketch.turn[1]))
        times = f"0;{self._at(0)};{self._at(1)}"
        shown = f'calcMode="discrete" values="hidden;visible;hidden" keyTimes="{times}"'
        return f'<g><animate attributeName="visibility" {shown} {self._loop}/>{"".join(shapes)}</g>'

    def _travelling(self, shapes: str, path: Sequence[str]) -> str:
        corners = [self.board.corners[square] for square in path]
        shifts = [f"{x - corners[0][0]} {y - corners[0][1]}" for x, y in corners]
        return self._transforming(shapes, "translate", shifts)

    def _turning(self, tile: Tile, piles: Mapping[str, Pile], angle: int) -> str:
        """The piles turn the other way, and so stay upright."""
        angle = angle - 360 if angle > 180 else angle
        corners = self.board.corners
        shapes = self.board.tile(tile)
        for square in filter(piles.__contains__, tile.squares):
            drawn = _drawn(self.board, square, piles[square].pieces)
            shapes += self._rotating(drawn, -angle, corners[square])
        middle = x, y = corners[tile.squares[len(tile.squares) // 2]]
        # It shrinks about its centre on the way, so that its corners stay on the board.
        shapes = placed(self._rotating(shapes, angle, middle), -x - 50, -y - 50)
        shapes = placed(self._transforming(shapes, "scale", ["1", ".8", ".8", "1"]), x + 50, y + 50)
        return self.board.hollow(tile) + shapes

    def _rotating(self, shapes: str, angle: int, corner: tuple[int, int]) -> str:
        centre = f"{corner[0] + 50} {corner[1] + 50}"
        return self._transforming(shapes, "rotate", [f"0 {centre}", f"{angle} {centre}"])

    def _transforming(self, shapes: str, kind: str, values: Sequence[str]) -> str:
        change = f'attributeName="transform" type="{kind}" {self._through(values)}'
        return f"<g><animateTransform {change}/>{shapes}</g>"

    def _fading(self, shapes: str, *opacities: int) -> str:
        return f'<g><animate attributeName="opacity" {self._through(opacities)}/>{shapes}</g>'

    def _through(self, values: Sequence[object]) -> str:
        """From the first value to the last during this beat's motion, and at rest outside it."""
        steps = len(values) - 1
        times = ["0", *(self._at(_MOTION * step / steps) for step in range(steps + 1)), "1"]
        held = ";".join(map(str, [values[0], *values, values[-1]]))
        return f'values="{held}" keyTimes="{";".join(times)}" {self._loop}'

    def _at(self, part: float) -> str:
        return f"{(self.number + part) / self.count:.4f}"

    @property
    def _loop(self) -> str:
        return f'dur="{self.count * _BEAT_SECONDS:.1f}s" repeatCount="indefinite"'
