"""Quicksand as text: moves such as `Lc3/SW90` and `a1-c1-c3/NE180`, and pyramids such as `2M`."""

import re

from games.coasters import GRID, SPIN_PATTERN, SPINS, SQUARE_PATTERN, read_spin
from games.errors import UnreadableMove
from games.notation import tidy
from games.phrases import say
from games.pyramids import LETTERS, SIZE_OF, SIZES
from games.quicksand.rules import Jump, Move, Placement, Pyramid

#: Each pyramid as its seat and its size.
PYRAMID_TEXTS = {Pyramid(seat, size): f"{seat}{LETTERS[size]}" for seat in (1, 2) for size in SIZES}
PYRAMIDS = {text: pyramid for pyramid, text in PYRAMID_TEXTS.items()}

_PLACEMENT = rf"(?P<size>[sml])(?P<square>{SQUARE_PATTERN})"
_JUMP = rf"(?P<path>{SQUARE_PATTERN}(?:-{SQUARE_PATTERN})+)"
_MOVE = re.compile(rf"(?:{_PLACEMENT}|{_JUMP})(?:{SPIN_PATTERN})?")


def spell(text: str) -> str:
    """The canonical spelling of a typed move, which may still be illegal.

    >>> spell("A1 - C3 / ne 180°")
    'a1-c3/NE180'
    """
    match = _match(text)
    action = match["path"] or match["size"].upper() + match["square"]
    return f"{action}{read_spin(match) or ''}"


def read_move(text: str) -> Move:
    """The move that a text stands for. Raises `KeyError` with a square that is off the board."""
    match = _match(text)
    if match["path"]:
        path = tuple(GRID.squares[name] for name in match["path"].split("-"))
        return Move(Jump(path), read_spin(match))
    placement = Placement(SIZE_OF[match["size"].upper()], GRID.squares[match["square"]])
    return Move(placement, read_spin(match))


def write_move(move: Move) -> str:
    """The inverse of `read_move`."""
    if isinstance(move.action, Placement):
        action = LETTERS[move.action.size] + GRID.names[move.action.square]
    else:
        action = "-".join(GRID.names[square] for square in move.action.path)
    return f"{action}{move.spin or ''}"


def without_spin(text: str) -> str:
    """A canonical move less its turn of a coaster, if that turn is one that exists."""
    match = _match(text)
    return text.partition("/")[0] if read_spin(match) in SPINS else text


def _match(text: str) -> re.Match[str]:
    if match := _MOVE.fullmatch(tidy(text)):
        return match
    raise UnreadableMove(
        say("Write a move like Lc3/SW90 to place a pyramid, or like a1-c3/NE180 to jump")
    )
