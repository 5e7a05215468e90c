"""Which stacks the opponent could capture from with one move."""

from games.ambush.masks import BITS, Masks
from games.ambush.rules import Placement, State, after_placing, after_turning, free_sizes
from games.coasters import DESTINATIONS, SPINS
from games.pyramids import opponent


def threatened(state: State, seat: int) -> set[int]:
    """The squares where the seat's stacks stand now, though a coaster may carry them off first."""
    enemy, board = opponent(seat), state.board
    if not (sizes := free_sizes(state.reserves[enemy - 1])):
        return set()
    masks, squares = Masks.of(board), set[int]()
    flanks = masks.flanks(enemy)
    for square, stack in enumerate(board):
        if flanks & BITS[square] and (stack is None or stack.seat == enemy):
            for size in sizes:
                sandwiches = after_placing(board, enemy, Placement(size, square))[1]
                squares.update(each.square for each in sandwiches)
    # A lock is gone once the seat has moved.
    locked = state.locked if state.mover == enemy else None
    for spin in SPINS:
        if spin.coaster != locked and masks.may_sandwich(spin):
            sandwiches = after_turning(board, spin, enemy)[1]
            won = (each.square for each in sandwiches if each.captor == enemy)
            squares.update(map(DESTINATIONS[spin].index, won))
    return squares
