"""The board's HTML: tiles of squares in a frame, as buttons or as a plain diagram."""

from collections.abc import Sequence
from math import isqrt

from django.utils.html import escape
from django.utils.translation import gettext

from games.records import Shape
from games.scene import Scene, Sketch, Tile
from icehouse.board.controls import Controls
from icehouse.board.drafts import whole_tiles
from icehouse.board.drawings import draw_pile, draw_token, icon
from icehouse.board.language import active_language
from icehouse.board.pictures import Picture
from icehouse.board.places import places
from icehouse.board.shapes import shapes_layer
from icehouse.board.zones import zone_names, zone_shapes
from icehouse.lib.i18n import words

_ANGLES = (270, 180, 90)
# A path stops this far short of its last square's centre, so that its arrowhead shows.
_SHORT_OF_CENTRE = 0.55


class Grid:
    """Draws one picture. Without `controls` it has no buttons."""

    def __init__(
        self,
        scene: Scene,
        picture: Picture,
        controls: Controls | None = None,
        viewer: int | None = None,
    ) -> None:
        self._scene = scene
        self._viewer = viewer
        self._picture = picture
        self._controls = controls
        self._language = active_language()
        self._empty = escape(gettext("empty"))
        self._across = isqrt(len(scene.tiles))
        self._side = isqrt(len(scene.tiles[0].squares))
        self._places = places(scene.tiles)
        self._zone_names = zone_names(scene.grounds)

    def draw(
        self,
        facing: int,
        attributes: str,
        shapes: Sequence[Shape] | None = None,
        *,
        coordinates: bool = True,
    ) -> str:
        """The whole board, turned clockwise by `facing`."""
        scene = self._scene
        drawn = "" if shapes is None else shapes_layer(scene, shapes)
        tiles = "".join(map(self._tile, scene.tiles))
        handles = "".join(map(self._handles, scene.tiles))
        return (
            f'<div class="board board--{scene.surface}" data-facing="{facing % 360}" {attributes}>'
            f"{self._caption()}{self._coordinates() if coordinates else ''}"
            f'<div class="board__top" data-across="{self._across}">'
            f'<div class="board__tiles">{tiles}</div>{self._zones()}{self._paths()}'
            f'<div class="board__handles">{handles}</div>{drawn}</div></div>'
        )

    def _caption(self) -> str:
        if self._controls is None:
            return ""
        caption = words(self._scene.caption) if self._scene.caption else ""
        return f'<div class="board__caption">{escape(caption)}</div>'

    def _coordinates(self) -> str:
        files = {x: square[0] for square, (x, _) in self._places.items()}
        ranks = {y: square[1:] for square, (_, y) in self._places.items()}
        return "".join(
            f'<div class="board__{name}" aria-hidden="true">'
            f"{''.join(f'<span>{labels[place]}</span>' for place in sorted(labels))}</div>"
            for name, labels in (("files", files), ("ranks", ranks))
        )

    def _tile(self, tile: Tile) -> str:
        squares = "".join(map(self._square, tile.squares))
        return (
            f'<div class="tile" data-tile="{escape(tile.key)}" data-across="{self._side}">'
            f"{squares}</div>"
        )

    def _square(self, square: str) -> str:
        picture = self._picture
        x, y = self._places[square]
        shaded = (x % self._side + y % self._side) % 2
        attributes = 'class="square square--shaded"' if shaded else 'class="square"'
        if marks := picture.marks.get(square):
            attributes += f' data-marks="{" ".join(marks)}"'
        if ghost := picture.ghosts.get(square):
            attributes += f' data-ghost="{ghost}"'
        pile = draw_pile(picture.piles[square], self._language) if square in picture.piles else ""
        tokens = "".join(
            draw_token(piece, self._language) for at, piece in picture.tokens if at == square
        )
        tokens += "".join(
            f'<span class="trace" aria-hidden="true">{draw_token(piece, self._language)}</span>'
            for at, piece in picture.traces
            if at == square
        )
        face = (
            f'<span class="square__pile">{pile}</span><span class="square__tokens">{tokens}</span>'
        )
        if self._controls is None:
            return f'<span {attributes}><span class="square__face">{face}</span></span>'
        owners = escape(self._zone_names.get(square, ""))
        button = self._controls.attributes(f"square:{square}", 'aria-disabled="true" tabindex="-1"')
        return (
            f'<button {attributes} data-square="{square}" {button}>'
            f'<span class="visually-hidden">{square}{owners}: </span>'
            f'<span class="square__face">{face}'
            f'<span class="square__empty visually-hidden">{self._empty}</span>'
            "</span></button>"
        )

    def _zones(self) -> str:
        if not self._scene.grounds:
            return ""
        shapes = zone_shapes(tuple(self._scene.tiles), tuple(self._scene.grounds), self._viewer)
        box = f"0 0 {self._across * self._side * 100} {self._across * self._side * 100}"
        return f'<svg class="board__zones" viewBox="{box}" aria-hidden="true">{shapes}</svg>'

    def _paths(self) -> str:
        lines = ""
        paths = tuple(self._picture.paths)
        for path, piece in zip(paths, Sketch(paths=paths).travellers(), strict=True):
            *way, last = (complex(*self._places[square]) for square in path)
            if way and (hop := last - way[-1]):
                last -= hop / abs(hop) * _SHORT_OF_CENTRE
            points = " ".join(f"{point.real:.3g},{point.imag:.3g}" for point in (*way, last))
            seat = f' class="seat-{piece.seat:d}"' if piece else ""
            lines += f'<polyline{seat} points="{points}"/>'
        size = self._across * self._side
        return (
            f'<svg class="board__paths" viewBox="-.5 -.5 {size} {size}" aria-hidden="true">'
            f"{lines}</svg>"
        )

    def _handles(self, tile: Tile) -> str:
        """What lies over a tile: its lock, a sign of its last turn, and the buttons to turn it."""
        if self._scene.surface != "coasters":
            return ""
        turned = self._picture.turned
        attributes = f'data-handles="{escape(tile.key)}"'
        if turned and turned[0] == tile.key:
            attributes += f' data-turned="{turned[1]}"'
        if tile.locked:
            attributes += " data-locked"
        locked = gettext("%(coaster)s is locked") % {"coaster": words(tile.name)}
        signs = (
            f'<span class="handles__lock" role="img" aria-label="{escape(locked)}">'
            f'{icon("lock")}</span><span class="handles__turned">{icon("turn")}</span>'
        )
        buttons = self._turning_buttons(tile, self._controls) if self._controls else ""
        return f'<div class="handles" {attributes}>{signs}{buttons}</div>'

    def _turning_buttons(self, tile: Tile, controls: Controls) -> str:
        names = {
            offer.choice.sketch.turn: name
            for name, offer in controls.offers.items()
            if offer.choice.spot == "turn"
        }
        arrows = "".join(
            f'<button class="arrow" data-angle="{angle}" '
            f"{controls.attributes(names.get((tile.key, angle), ''), 'hidden')}>"
            f"<span>{icon(f'turn-{angle}')}</span></button>"
            for angle in _ANGLES
        )
        grip = controls.attributes(f"tile:{tile.key}", "hidden")
        if any(offer.choice.key == tile.key for offer in whole_tiles(controls.offers)):
            grip += " data-wide"
        return (
            f'<button class="grip" {grip}><span>{icon("turn")}</span></button>'
            f'<span class="arrows">{arrows}</span>'
        )
