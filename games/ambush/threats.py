"""Which stacks the opponent could capture from with one move. A first game asks at every turn."""

from functools import lru_cache

from games.ambush.masks import Masks
from games.ambush.rules import (
    LINES,
    LINES_CROSSING,
    Board,
    Stack,
    State,
    free_sizes,
    topped,
    winning_sandwiches,
)
from games.coasters import DESTINATIONS, SPINS, SQUARES
from games.pyramids import opponent

#: For each square, the two ends of each line through it, both ways round.
_ENDS = tuple(
    tuple(ends for a, middle, b in LINES if middle == square for ends in ((a, b), (b, a)))
    for square in SQUARES
)


def threatened(state: State, seat: int) -> set[int]:
    """The squares where the seat's stacks stand now, though a coaster may carry them off first."""
    enemy, board = opponent(seat), state.board
    if not (sizes := free_sizes(state.reserves[enemy - 1])):
        return set()
    # A lock is gone once the seat has moved.
    locked = state.locked if state.mover == enemy else None
    squares = {
        square for coaster, by, square in _by_turning(board) if by == enemy and coaster != locked
    }
    for square, stack in enumerate(board):
        if stack and stack.seat == seat:
            for standing, played in _ENDS[square]:
                end = board[standing]
                if not end or end.seat == seat:
                    continue
                gained = _strongest(board[played], enemy, sizes)
                if gained and end.strength + gained > stack.strength:
                    squares.add(square)
    return squares


@lru_cache(maxsize=1024)
def _strongest(stack: Stack | None, seat: int, sizes: tuple[int, ...]) -> int:
    """The most that a placement can make of a square. 0 if it is the other seat's."""
    if stack and stack.seat != seat:
        return 0
    return max(topped(stack, seat, size).strength for size in sizes)


# Both players ask about one board, one after the other.
@lru_cache(maxsize=1)
def _by_turning(board: Board) -> list[tuple[str, int, int]]:
    """Each capture that a turn makes: the coaster, the captor, and where the stack stands now."""
    return [
        (spin.coaster, each.captor, DESTINATIONS[spin].index(each.square))
        for spin in filter(Masks.of(board).may_sandwich, SPINS)
        for each in winning_sandwiches(spin.carry(board), LINES_CROSSING[spin.coaster])
    ]
