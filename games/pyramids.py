"""Pyramids, and what two players keep of them. A size is its number of pips."""

from functools import cache
from typing import TypeVar

from games.phrases import Filler, Phrase, Who, say
from games.scene import Piece, Pile

SMALL, MEDIUM, LARGE = SIZES = (1, 2, 3)
LETTERS = {SMALL: "S", MEDIUM: "M", LARGE: "L"}
SIZE_OF = {letter: size for size, letter in LETTERS.items()}

#: How many smalls, mediums and larges a player has in hand.
Reserve = tuple[int, int, int]
FULL_RESERVE: Reserve = (5, 5, 5)

NAMES = {
    SMALL: say("small pyramid"),
    MEDIUM: say("medium pyramid"),
    LARGE: say("large pyramid"),
}
NONE_LEFT = {
    SMALL: say("You have no small left"),
    MEDIUM: say("You have no medium left"),
    LARGE: say("You have no large left"),
}
PLACE = {
    SMALL: say("Place a small on {square}"),
    MEDIUM: say("Place a medium on {square}"),
    LARGE: say("Place a large on {square}"),
}
PLACED = {
    SMALL: say("{who} places a small on {square}"),
    MEDIUM: say("{who} places a medium on {square}"),
    LARGE: say("{who} places a large on {square}"),
}

T = TypeVar("T")


def filled(phrase: Phrase, **fillers: Filler) -> Phrase:
    """A phrase with its blanks filled. Each size has its own sentence, so that all translate."""
    return Phrase(phrase.template, tuple(fillers.items()))


def opponent(seat: int) -> int:
    """The other of two seats."""
    return 3 - seat


def for_seat(pair: tuple[T, T], seat: int, value: T) -> tuple[T, T]:
    """A pair of values by seat, with one of them replaced."""
    return (value, pair[1]) if seat == 1 else (pair[0], value)


def restocked(reserve: Reserve, size: int, change: int) -> Reserve:
    """A reserve with more or fewer pyramids of one size.

    >>> restocked(FULL_RESERVE, MEDIUM, -1)
    (5, 4, 5)
    """
    counts = list(reserve)
    counts[size - 1] += change
    return counts[0], counts[1], counts[2]


@cache
def piece(seat: int, size: int, covered: bool = False) -> Piece:
    """A pyramid to draw."""
    return Piece("pyramid", seat, size, covered)


@cache
def lone_pile(seat: int, size: int) -> Pile:
    """One pyramid that stands by itself."""
    return Pile((piece(seat, size),), say("{who}: {pyramid}", who=Who(seat), pyramid=NAMES[size]))
