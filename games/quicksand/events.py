"""A Quicksand turn, told step by step."""

from collections.abc import Iterator
from functools import cache

from games.coasters import GRID, Spin
from games.core import Event
from games.phrases import Who, say
from games.pyramids import LARGE, MEDIUM, PLACED, SMALL, filled, lone_pile
from games.quicksand.rules import Jump, Move, Placement, State, jumped_by
from games.scene import Sketch

_CAPTURED = {
    SMALL: say("{who} captures a small on {square}, for 1 pip"),
    MEDIUM: say("{who} captures a medium on {square}, for 2 pips"),
    LARGE: say("{who} captures a large on {square}, for 3 pips"),
}
_RETURNED = {
    SMALL: say("{who} takes a small back into store from {square}"),
    MEDIUM: say("{who} takes a medium back into store from {square}"),
    LARGE: say("{who} takes a large back into store from {square}"),
}


def events(before: State, move: Move) -> Iterator[Event]:
    """The placement, or the jump and each pyramid that it passed over; then the coaster."""
    if isinstance(move.action, Placement):
        yield _placed(before.mover, move.action)
    else:
        yield from _jumped(before, move.action)
    if move.spin:
        yield _turned(before.mover, move.spin)


@cache
def _turned(seat: int, spin: Spin) -> Event:
    phrase = say(
        "{who} turns coaster {coaster} by {angle}°",
        who=Who(seat),
        coaster=spin.coaster,
        angle=spin.angle,
    )
    return Event("turn", phrase, spin.sketch())


@cache
def _placed(seat: int, placement: Placement) -> Event:
    name = GRID.names[placement.square]
    sketch = Sketch(piles=((name, lone_pile(seat, placement.size)),), marks=((name, "played"),))
    return Event("place", filled(PLACED[placement.size], who=Who(seat), square=name), sketch)


def _jumped(before: State, jump: Jump) -> Iterator[Event]:
    who = Who(before.mover)
    path = tuple(GRID.names[square] for square in jump.path)
    jumper = before.board[jump.path[0]]
    assert jumper
    # A chain may end where it began, and then that square must be named once.
    piles = {path[0]: None, path[-1]: lone_pile(*jumper)}
    sketch = Sketch(piles=tuple(piles.items()), marks=((path[-1], "played"),), paths=(path,))
    phrase = say(
        "{who} jumps from {start} to {landings}", who=who, start=path[0], landings=path[1:]
    )
    yield Event("jump", phrase, sketch)
    for square, pyramid in jumped_by(before.board, jump):
        name = GRID.names[square]
        if pyramid.seat == before.mover:
            phrase = filled(_RETURNED[pyramid.size], who=who, square=name)
            yield Event("return", phrase, Sketch(piles=((name, None),), marks=((name, "reach"),)))
        else:
            phrase = filled(_CAPTURED[pyramid.size], who=who, square=name)
            yield Event("capture", phrase, Sketch(piles=((name, None),), marks=((name, "taken"),)))
