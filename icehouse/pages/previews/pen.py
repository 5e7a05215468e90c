"""Smooth, translucent shapes, which Pillow does not draw by itself."""

from collections.abc import Callable, Sequence

from PIL import Image, ImageColor, ImageDraw

Point = tuple[float, float]

_OVERSAMPLING = 3


class Pen:
    """Draws in a square of 100, like the board's sprite, for an image of `side` pixels."""

    def __init__(self, side: int) -> None:
        self._scale = side * _OVERSAMPLING / 100
        self._image = Image.new("RGBA", (side * _OVERSAMPLING,) * 2)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        self._paint(colour, lambda draw, ink: draw.polygon(self._scaled(points), ink))

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        """A line with round ends and corners."""

        def stroke(draw: ImageDraw.ImageDraw, ink: int) -> None:
            draw.line(self._scaled(points), ink, round(width * self._scale))
            for point in self._scaled(points):
                draw.circle(point, (width * self._scale - 1) / 2, ink)

        self._paint(colour, stroke)

    def oval(self, centre: Point, across: float, down: float, colour: str) -> None:
        x, y = centre
        box = self._scaled([(x - across, y - down), (x + across, y + down)])
        self._paint(colour, lambda draw, ink: draw.ellipse(box, ink))

    def slab(self, corner: Point, side: float, radius: float, colour: str) -> None:
        """A square with round corners."""
        x, y = corner
        box = self._scaled([corner, (x + side, y + side)])
        self._paint(
            colour, lambda draw, ink: draw.rounded_rectangle(box, radius * self._scale, ink)
        )

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _paint(self, colour: str, trace: Callable[[ImageDraw.ImageDraw, int], None]) -> None:
        """Blend a shape in. Drawing it straight on would replace what lies beneath."""
        stencil = Image.new("L", self._image.size)
        opacity = (*ImageColor.getrgb(colour), 255)[3]
        trace(ImageDraw.Draw(stencil), opacity)
        if box := stencil.getbbox():
            stencil = stencil.crop(box)
            paint = Image.new("RGBA", stencil.size, colour)
            paint.putalpha(stencil)
            self._image.alpha_composite(paint, box[:2])
