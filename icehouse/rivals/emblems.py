"""A person's emblem: three pyramids, by which two people of one name can be told apart."""

import hashlib

_COLOURS = ("#dc3a30", "#2470d8", "#2f9e4f", "#e0a800", "#8a4fd0", "#e0702a", "#d84a9b", "#14a0a8")
_GROUNDS = ("#f8efdc", "#e2edf7", "#e5f2df", "#f9e4e1", "#ece5f6", "#3a332c")
_HEIGHTS = (11, 16, 21)
_FLOOR = 26


def emblem(public_id: str) -> str:
    """As SVG. There are some 80,000 of them."""
    digest = hashlib.sha256(public_id.encode()).digest()
    pyramids = []
    for place, middle in enumerate((8.5, 16, 23.5)):
        height = _HEIGHTS[digest[place] % len(_HEIGHTS)]
        colour, half = _COLOURS[digest[3 + place] % len(_COLOURS)], 2 + height / 5
        outline = (
            f"M{middle - half:g} {_FLOOR}L{middle:g} {_FLOOR - height}L{middle + half:g} {_FLOOR}z"
        )
        pyramids.append(f'<path d="{outline}" fill="{colour}" fill-opacity=".88"/>')
    ground = f'<rect width="32" height="32" rx="8" fill="{_GROUNDS[digest[6] % len(_GROUNDS)]}"/>'
    shapes = ground + "".join(pyramids)
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">{shapes}</svg>'
