"""Ambush's state, and what a move does to it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from games.coasters import COASTERS, GRID, SQUARES, Spin
from games.pyramids import (
    FULL_RESERVE,
    LARGE,
    MEDIUM,
    SMALL,
    Reserve,
    for_seat,
    opponent,
    restocked,
)

TURNS = 2 * sum(FULL_RESERVE)


class Stack(NamedTuple):
    """One player's pyramids on a square, bottom first. Make one with `stack_of`."""

    seat: int
    sizes: tuple[int, ...]
    strength: int


Board = tuple[Stack | None, ...]
#: Three squares in a row: an end, the middle and the other end.
Line = tuple[int, int, int]


class State(NamedTuple):
    """A position. `captures` holds, by seat, the sizes of the enemy pyramids that it took."""

    board: Board = (None,) * len(SQUARES)
    reserves: tuple[Reserve, Reserve] = (FULL_RESERVE, FULL_RESERVE)
    captures: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    locked: str | None = None

    @property
    def played(self) -> int:
        """How many turns have been played: each used up one pyramid."""
        return TURNS - sum(self.reserves[0]) - sum(self.reserves[1])

    @property
    def mover(self) -> int:
        return self.played % 2 + 1

    @property
    def scores(self) -> tuple[int, int]:
        return sum(self.captures[0]), sum(self.captures[1])


class Placement(NamedTuple):
    """A pyramid put on a square."""

    size: int
    square: int


class Turning(NamedTuple):
    """A pyramid paid to turn a coaster. A mover who `yields` lets the opponent capture first."""

    size: int
    spin: Spin
    yields: bool = False


Move = Placement | Turning


class Sandwich(NamedTuple):
    """An enemy stack between two of one player's, as they stood along `line`."""

    line: Line
    first: Stack
    middle: Stack
    last: Stack

    @property
    def captor(self) -> int:
        return self.first.seat

    @property
    def square(self) -> int:
        """Where the middle stack stands."""
        return self.line[1]

    @property
    def prize(self) -> int:
        """The size of the pyramid that a win captures."""
        return self.middle.sizes[-1]


def _lines() -> Iterable[Line]:
    for middle in SQUARES:
        for east, north in ((1, 0), (0, 1), (1, 1), (1, -1)):
            first, last = GRID.step(middle, (-east, -north)), GRID.step(middle, (east, north))
            if first is not None and last is not None:
                yield first, middle, last


LINES = tuple(_lines())
LINES_ENDING_ON = tuple(
    tuple(line for line in LINES if square in (line[0], line[2])) for square in SQUARES
)
#: The lines that lie partly on a coaster and partly off it.
LINES_CROSSING = {
    coaster: tuple(line for line in LINES if 0 < len(set(line) & set(squares)) < 3)
    for coaster, squares in COASTERS.items()
}


def covered(sizes: tuple[int, ...]) -> tuple[bool, ...]:
    """For each pyramid of a stack, whether a larger one lies anywhere above it."""
    return tuple(size < max(sizes[level:]) for level, size in enumerate(sizes))


@lru_cache(maxsize=4096)
def stack_of(seat: int, sizes: tuple[int, ...]) -> Stack:
    """A stack, whose strength is the sum of its visible pips.

    >>> stack_of(1, (SMALL, MEDIUM, SMALL)).strength
    3
    """
    visible = (size for size, hidden in zip(sizes, covered(sizes), strict=True) if not hidden)
    return Stack(seat, sizes, sum(visible))


def topped(stack: Stack | None, seat: int, size: int) -> Stack:
    """What stands on a square once a pyramid is placed there."""
    return stack_of(seat, (*stack.sizes, size) if stack else (size,))


def beheaded(stack: Stack) -> Stack | None:
    """What is left of a stack once its top is captured."""
    return stack_of(stack.seat, stack.sizes[:-1]) if len(stack.sizes) > 1 else None


def free_sizes(reserve: Reserve) -> tuple[int, ...]:
    """The sizes that are on top of a tree."""
    smalls, mediums, larges = reserve
    tops = {SMALL: smalls, MEDIUM: mediums - smalls, LARGE: larges - mediums}
    return tuple(size for size, count in tops.items() if count)


def winning_sandwiches(board: Board, lines: Iterable[Line]) -> list[Sandwich]:
    """Both players' sandwiches on these lines whose ends are stronger than their middle."""
    return [
        Sandwich(line, first, middle, last)
        for line in lines
        if (middle := board[line[1]])
        and (first := board[line[0]])
        and (last := board[line[2]])
        and first.seat == last.seat != middle.seat
        and first.strength + last.strength > middle.strength
    ]


def after_placing(board: Board, seat: int, placement: Placement) -> tuple[Board, list[Sandwich]]:
    """The board after a placement, and the sandwiches that captured."""
    size, square = placement
    board = (*board[:square], topped(board[square], seat, size), *board[square + 1 :])
    return _capture(board, seat, LINES_ENDING_ON[square])


def after_turning(board: Board, spin: Spin, first: int) -> tuple[Board, list[Sandwich]]:
    """The board after a coaster turns, and the sandwiches that captured: seat `first`'s first."""
    board = spin.carry(board)
    made = [sandwich.line for sandwich in winning_sandwiches(board, LINES_CROSSING[spin.coaster])]
    if not made:
        return board, []
    board, early = _capture(board, first, made)
    board, late = _capture(board, opponent(first), made)
    return board, early + late


def play(state: State, move: Move) -> tuple[State, list[Sandwich]]:
    """The state after a legal move, and the sandwiches that captured, in order."""
    seat = state.mover
    if isinstance(move, Placement):
        board, sandwiches = after_placing(state.board, seat, move)
        locked = None
    else:
        first = opponent(seat) if move.yields else seat
        board, sandwiches = after_turning(state.board, move.spin, first)
        locked = move.spin.coaster
    captures = state.captures
    for sandwich in sandwiches:
        taken = (*captures[sandwich.captor - 1], sandwich.prize)
        captures = for_seat(captures, sandwich.captor, taken)
    reserve = restocked(state.reserves[seat - 1], move.size, -1)
    return State(board, for_seat(state.reserves, seat, reserve), captures, locked), sandwiches


def _capture(board: Board, seat: int, lines: Iterable[Line]) -> tuple[Board, list[Sandwich]]:
    # Keyed by square, because a square loses at most one pyramid a turn.
    won = {each.square: each for each in winning_sandwiches(board, lines) if each.captor == seat}
    if not won:
        return board, []
    stacks = list(board)
    for square, sandwich in won.items():
        stacks[square] = beheaded(sandwich.middle)
    return tuple(stacks), list(won.values())
