"""SVG to PNG, by running this file as a program.

resvg keeps the interpreter's lock while it draws, which in the server would hold up every game.
"""

import subprocess
import sys

_SECONDS = 30


def png(svg: str) -> bytes:
    """The picture that an SVG file describes."""
    program = [sys.executable, "-P", __file__]
    return subprocess.check_output(program, input=svg.encode(), timeout=_SECONDS)


if __name__ == "__main__":
    import resvg_py

    drawing = sys.stdin.buffer.read().decode()
    sys.stdout.buffer.write(resvg_py.svg_to_bytes(drawing, skip_system_fonts=True))
