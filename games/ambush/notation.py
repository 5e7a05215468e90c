"""Ambush as text: moves such as `Mb3` and `S/NE270~`, and stacks such as `2SM`."""

import re
from functools import lru_cache

from games.ambush.rules import Move, Placement, Stack, Turning, stack_of
from games.coasters import GRID, SPIN_PATTERN, SQUARE_PATTERN, read_spin
from games.errors import UnreadableMove
from games.notation import tidy
from games.phrases import say
from games.pyramids import LETTERS, SIZE_OF

YIELD = "~"

_MOVE = re.compile(rf"(?P<size>[sml])(?:(?P<square>{SQUARE_PATTERN})|{SPIN_PATTERN}(?P<yields>~)?)")


def spell(text: str) -> str:
    """The canonical spelling of a typed move, which may still be illegal.

    >>> spell(" s / ne 270° ")
    'S/NE270'
    """
    match = _match(text)
    action = match["square"] or f"{read_spin(match)}{match['yields'] or ''}"
    return match["size"].upper() + action


def read_move(text: str) -> Move:
    """The move that a text stands for. Raises `KeyError` with a square that is off the board."""
    match = _match(text)
    size = SIZE_OF[match["size"].upper()]
    if spin := read_spin(match):
        return Turning(size, spin, yields=bool(match["yields"]))
    return Placement(size, GRID.squares[match["square"]])


def write_move(move: Move) -> str:
    """The inverse of `read_move`."""
    if isinstance(move, Placement):
        return LETTERS[move.size] + GRID.names[move.square]
    return f"{LETTERS[move.size]}{move.spin}{YIELD if move.yields else ''}"


@lru_cache(maxsize=4096)
def write_stack(stack: Stack) -> str:
    """A stack's seat, then its pyramids from the top."""
    return str(stack.seat) + "".join(LETTERS[size] for size in reversed(stack.sizes))


@lru_cache(maxsize=4096)
def read_stack(text: str) -> Stack:
    """The inverse of `write_stack`."""
    return stack_of(int(text[0]), tuple(SIZE_OF[letter] for letter in reversed(text[1:])))


def _match(text: str) -> re.Match[str]:
    if match := _MOVE.fullmatch(tidy(text)):
        return match
    raise UnreadableMove(
        say("Write a move like Mb3 to place a pyramid, or like S/NE90 to turn a coaster")
    )
