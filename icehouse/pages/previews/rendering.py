"""SVG to PNG or GIF, by running this file as a program that gives way to the server.

resvg keeps the interpreter's lock while it draws, which in the server would hold up every game.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from io import BytesIO

#: No SVG file holds this.
_BETWEEN = "\0"
_FRAME_MS, _LAST_FRAME_MS = 900, 4000
#: The side to which each frame is shrunk, for choosing the palette.
_SAMPLE = 120


def render(kind: str, svgs: Sequence[str], seconds: float) -> bytes:
    """One SVG file as a "png", or several as a "gif". Raises `subprocess.TimeoutExpired`."""
    program = [sys.executable, "-P", __file__, kind]
    return subprocess.check_output(program, input=_BETWEEN.join(svgs).encode(), timeout=seconds)


def _png(svg: str) -> bytes:
    import resvg_py

    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True))


def _gif(svgs: Sequence[str]) -> bytes:
    """The frames share one palette, so that nothing flickers and each stores only what changed."""
    from PIL import Image

    pngs = [_png(svg) for svg in svgs]
    strip = Image.new("RGB", (_SAMPLE, _SAMPLE * len(pngs)))
    for number, png in enumerate(pngs):
        sample = Image.open(BytesIO(png)).resize((_SAMPLE, _SAMPLE), Image.Resampling.NEAREST)
        strip.paste(sample, (0, _SAMPLE * number))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *others = (
        Image.open(BytesIO(png)).convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)
        for png in pngs
    )
    durations = [_FRAME_MS] * len(others) + [_LAST_FRAME_MS] if others else _LAST_FRAME_MS
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=durations, loop=0)
    return file.getvalue()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    drawings = sys.stdin.buffer.read().decode().split(_BETWEEN)
    sys.stdout.buffer.write(_gif(drawings) if sys.argv[1] == "gif" else _png(*drawings))
