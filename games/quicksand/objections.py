"""Why a move is not on Quicksand's menu, in a player's words."""

from itertools import pairwise

from games.coasters import GRID, NO_SUCH_ANGLE, no_such_square
from games.phrases import Phrase, say
from games.pyramids import LARGE, MEDIUM, NONE_LEFT, SMALL
from games.quicksand.notation import read_move
from games.quicksand.rules import BETWEEN, Board, Jump, Placement, State, may_stop, with_square

_WRONG_COUNT = {
    SMALL: say("A small must jump exactly one pyramid"),
    MEDIUM: say("A medium must jump exactly two pyramids"),
    LARGE: say("A large may jump at most three pyramids"),
}
_NO_SPIN = say("Finish the move by turning a coaster, as in Lc3/SW90")


def objection(state: State, text: str) -> Phrase:
    """The first thing that is wrong with a well-spelt but illegal move."""
    try:
        action, spin = read_move(text)
    except KeyError as missing:
        return no_such_square(*missing.args)
    if isinstance(action, Placement):
        fault = _placement_fault(state, action)
    else:
        fault = _jump_fault(state, action)
    return fault or (NO_SUCH_ANGLE if spin else _NO_SPIN)


def _placement_fault(state: State, placement: Placement) -> Phrase | None:
    if not state.reserves[state.mover - 1][placement.size - 1]:
        return NONE_LEFT[placement.size]
    return _occupied(placement.square) if state.board[placement.square] else None


def _jump_fault(state: State, jump: Jump) -> Phrase | None:
    origin = jump.path[0]
    jumper = state.board[origin]
    if jumper is None or jumper.seat != state.mover:
        return say("You have no pyramid on {square}", square=GRID.names[origin])
    board = with_square(state.board, origin, None)
    jumped: set[int] = set()
    for start, landing in pairwise(jump.path):
        if fault := _hop_fault(board, start, landing, jumped):
            return fault
        jumped.update(BETWEEN[start, landing])
    return None if may_stop(jumper.size, len(jumped)) else _WRONG_COUNT[jumper.size]


def _hop_fault(board: Board, start: int, landing: int, jumped: set[int]) -> Phrase | None:
    if (start, landing) not in BETWEEN:
        return say(
            "{start}-{landing} is not a hop: a hop goes in a straight line, over other pyramids",
            start=GRID.names[start],
            landing=GRID.names[landing],
        )
    for square in BETWEEN[start, landing]:
        name = GRID.names[square]
        if not board[square]:
            return say("A hop cannot pass over an empty square, and {square} is empty", square=name)
        if square in jumped:
            return say("The pyramid on {square} cannot be jumped twice", square=name)
    return _occupied(landing) if board[landing] else None


def _occupied(square: int) -> Phrase:
    return say(
        "A pyramid must land on an empty square, and {square} is taken", square=GRID.names[square]
    )
