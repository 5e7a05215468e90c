"""What stands between a comment's braces: any text, and arrows and circles as PGN draws them."""

import re
from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from games.records._tags import storable
from games.records._tree import Shape

# A backslash before a brace has always been text, so escapes are by number, as in a tag. Escaped
# are a closing brace, what looks like an escape, a drawing or a tag, controls, and outer spaces.
_NEEDS_ESCAPE = re.compile(
    r"""
    \} | \\(?=u[0-9a-f]{4}) | \[(?= %c(?:al|sl) | [\w\s\ufeff-]*+ ["“”„«»] )
    | [\x01-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029] | \A\s | \s\Z
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\u([0-9a-f]{4})")
_DRAWING = re.compile(r"\[%c(?:al|sl)\s([^\[\]]*+)\]", re.IGNORECASE)
_SHAPE = re.compile(r"([grby])([a-z][0-9]{1,2})([a-z][0-9]{1,2})?")


def write_comment(text: str, shapes: Iterable[Shape]) -> str:
    """With its braces, or nothing if there is nothing to say."""
    escaped = _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", storable(text))
    inside = " ".join(filter(None, [escaped, *_drawings(shapes)]))
    return f"{{{inside}}}" if inside else ""


def read_comment(inside: str, squares: Container[str]) -> tuple[str, list[Shape]]:
    """The inverse of `write_comment`. A drawing that does not fit the board stays as text."""
    parts, shapes, start = [], [], 0
    for found in _DRAWING.finditer(inside):
        if drawn := _shapes(found[1], squares):
            parts.append(inside[start : found.start()].strip())
            shapes += drawn
            start = found.end()
    text = " ".join(filter(None, [*parts, inside[start:].strip()]))
    return storable(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)), shapes


def _drawings(shapes: Iterable[Shape]) -> Iterator[str]:
    for are_circles, run in groupby(shapes, lambda shape: shape.start == shape.end):
        written = (colour + start + ("" if are_circles else end) for start, end, colour in run)
        yield f"[%{'csl' if are_circles else 'cal'} {','.join(written)}]"


def _shapes(written: str, squares: Container[str]) -> list[Shape]:
    shapes = []
    for each in written.lower().replace(",", " ").split():
        if not (found := _SHAPE.fullmatch(each)):
            return []
        shape = Shape(found[2], found[3] or found[2], found[1].upper())
        if shape.start not in squares or shape.end not in squares:
            return []
        shapes.append(shape)
    return shapes
