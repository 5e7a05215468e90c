"""Quicksand's state, and what a move does to it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from games.coasters import GRID, SQUARES, Spin
from games.grid import DIRECTIONS, Direction
from games.pyramids import FULL_RESERVE, LARGE, Reserve, for_seat, restocked

WINNING_SCORE = 15
#: This many turns in a row without a scoring capture are a draw.
QUIET_LIMIT = 100


class Pyramid(NamedTuple):
    seat: int
    size: int


Board = tuple[Pyramid | None, ...]


class State(NamedTuple):
    """A position. `captures` holds, by seat, the sizes of the enemy pyramids that it took.

    `played` counts all turns, and `quiet` those since the last scoring capture.
    """

    board: Board = (None,) * len(SQUARES)
    reserves: tuple[Reserve, Reserve] = (FULL_RESERVE, FULL_RESERVE)
    captures: tuple[tuple[int, ...], tuple[int, ...]] = ((), ())
    played: int = 0
    quiet: int = 0

    @property
    def mover(self) -> int:
        return self.played % 2 + 1

    @property
    def scores(self) -> tuple[int, int]:
        return sum(self.captures[0]), sum(self.captures[1])


class Placement(NamedTuple):
    """A pyramid put on an empty square."""

    size: int
    square: int


class Jump(NamedTuple):
    """One or more hops, as every square that the jumper stands on."""

    path: tuple[int, ...]


class Move(NamedTuple):
    """A whole turn. Only a jump that wins has no `spin`."""

    action: Placement | Jump
    spin: Spin | None


class Hop(NamedTuple):
    """A leap over the squares of `run`, and the hops that may follow it.

    `final` says whether the jump may end here.
    """

    landing: int
    run: tuple[int, ...]
    final: bool
    onward: "tuple[Hop, ...]"


def _ray(square: int, direction: Direction) -> tuple[int, ...]:
    following = GRID.step(square, direction)
    return () if following is None else (following, *_ray(following, direction))


#: From each square, the squares up to the edge in each direction that has room for a hop.
RAYS = tuple(
    tuple(ray for way in DIRECTIONS if len(ray := _ray(square, way)) > 1) for square in SQUARES
)
#: The squares between two that are in line and not neighbours.
BETWEEN = {
    (square, ray[length]): ray[:length]
    for square in SQUARES
    for ray in RAYS[square]
    for length in range(1, len(ray))
}


def with_square(board: Board, square: int, pyramid: Pyramid | None) -> Board:
    """The board with one square changed."""
    return (*board[:square], pyramid, *board[square + 1 :])


def may_stop(size: int, jumped: int) -> bool:
    """Whether a jump may end after so many pyramids: only a large may stop short of its pips."""
    return jumped == size or (size == LARGE and jumped < size)


def jumpers(state: State) -> Iterator[tuple[int, Pyramid, tuple[Hop, ...]]]:
    """Each of the mover's pyramids that can jump, with its square and its first hops."""
    seat = state.mover
    for square, pyramid in enumerate(state.board):
        if pyramid and pyramid.seat == seat:
            vacated = with_square(state.board, square, None)
            if hops := _hops(vacated, pyramid.size, square, ()):
                yield square, pyramid, hops


def _hops(board: Board, size: int, start: int, jumped: tuple[int, ...]) -> tuple[Hop, ...]:
    hops = []
    for ray in RAYS[start]:
        length = 0
        while length < len(ray) and board[ray[length]] and ray[length] not in jumped:
            length += 1
        total = len(jumped) + length
        if 0 < length < len(ray) and total <= size and not board[ray[length]]:
            landing, run = ray[length], ray[:length]
            onward = _hops(board, size, landing, jumped + run) if total < size else ()
            final = may_stop(size, total)
            if final or onward:
                hops.append(Hop(landing, run, final, onward))
    return tuple(hops)


def can_move(state: State) -> bool:
    """Whether the mover can place or jump. The board has more squares than there are pyramids."""
    return any(state.reserves[state.mover - 1]) or any(jumpers(state))


def jumped_by(board: Board, jump: Jump) -> list[tuple[int, Pyramid]]:
    """The pyramids that a legal jump passes over, in order, with their squares."""
    squares = (square for hop in pairwise(jump.path) for square in BETWEEN[hop])
    return [(square, pyramid) for square in squares if (pyramid := board[square])]


def play(state: State, move: Move) -> State:
    """The state after a legal move."""
    action, seat = move.action, state.mover
    board = list(state.board)
    reserve, captures = state.reserves[seat - 1], state.captures[seat - 1]
    quiet = state.quiet + 1
    if isinstance(action, Placement):
        board[action.square] = Pyramid(seat, action.size)
        reserve = restocked(reserve, action.size, -1)
    else:
        board[action.path[0]] = None
        board[action.path[-1]] = state.board[action.path[0]]
        for square, pyramid in jumped_by(state.board, action):
            board[square] = None
            if pyramid.seat == seat:
                reserve = restocked(reserve, pyramid.size, +1)
            else:
                captures, quiet = (*captures, pyramid.size), 0
    return State(
        move.spin.carry(tuple(board)) if move.spin else tuple(board),
        for_seat(state.reserves, seat, reserve),
        for_seat(state.captures, seat, captures),
        state.played + 1,
        quiet,
    )
