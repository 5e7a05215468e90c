"""Ambush's legal moves: a size, then a square, or a coaster and how far it turns."""

from functools import lru_cache

from games.ambush.masks import BITS, Masks
from games.ambush.notation import YIELD
from games.ambush.rules import (
    Board,
    Placement,
    Sandwich,
    Stack,
    after_placing,
    after_turning,
    free_sizes,
    topped,
)
from games.ambush.scene import pile
from games.coasters import ANGLES, COASTERS, GRID, Spin, arrow_choice, tile_choice
from games.menus import Choice, Menu
from games.phrases import Phrase, say
from games.pyramids import LARGE, LETTERS, MEDIUM, NAMES, SMALL, Reserve, opponent
from games.scene import Mark, Sketch

#: A turn, with the squares that lose a pyramid if the mover goes first, and if they yield.
_Outcome = tuple[Spin, tuple[int, ...], tuple[int, ...]]

_SPINS = {coaster: [Spin(coaster, angle) for angle in ANGLES] for coaster in COASTERS}
_PICK_A_SIZE = say("Pick a pyramid from the top of a tree")
_PICK_A_TARGET = {
    SMALL: say("Pick where your small lands, or a coaster to turn"),
    MEDIUM: say("Pick where your medium lands, or a coaster to turn"),
    LARGE: say("Pick where your large lands, or a coaster to turn"),
}


def menu(board: Board, seat: int, reserve: Reserve, locked: str | None) -> Menu:
    """All that a seat may do on its turn."""
    masks = Masks.of(board)
    turns = [_coaster(board, masks, seat, coaster) for coaster in COASTERS if coaster != locked]
    flanks = masks.flanks(seat)
    targets = [
        (square, stack, flanks & BITS[square])
        for square, stack in enumerate(board)
        if stack is None or stack.seat == seat
    ]
    stocks = []
    for size in free_sizes(reserve):
        squares = [
            _square(
                seat, size, square, stack, _takes(board, seat, size, square) if may_take else ()
            )
            for square, stack, may_take in targets
        ]
        then = Menu(_PICK_A_TARGET[size], (*squares, *turns))
        stocks.append(Choice("stock", LETTERS[size], LETTERS[size], NAMES[size], then))
    return Menu(_PICK_A_SIZE, tuple(stocks))


def _takes(board: Board, seat: int, size: int, square: int) -> tuple[int, ...]:
    return _squares(after_placing(board, seat, Placement(size, square))[1])


@lru_cache(maxsize=8192)
def _square(seat: int, size: int, square: int, on: Stack | None, taken: tuple[int, ...]) -> Choice:
    name = GRID.names[square]
    if taken:
        label = say("Place on {square}, capturing on {taken}", square=name, taken=_names(taken))
    else:
        label = say("Place on {square}", square=name)
    sketch = Sketch(piles=((name, pile(topped(on, seat, size))),), marks=_marks(taken))
    return Choice("square", name, name, label, sketch=sketch)


def _coaster(board: Board, masks: Masks, seat: int, coaster: str) -> Choice:
    outcomes = [
        _outcome(board, seat, spin) if masks.may_sandwich(spin) else (spin, (), ())
        for spin in _SPINS[coaster]
    ]
    return _tile(coaster, tuple(outcomes))


def _outcome(board: Board, seat: int, spin: Spin) -> _Outcome:
    taken = _squares(after_turning(board, spin, seat)[1])
    return spin, taken, _squares(after_turning(board, spin, opponent(seat))[1]) if taken else ()


@lru_cache(maxsize=1024)
def _tile(coaster: str, outcomes: tuple[_Outcome, ...]) -> Choice:
    return tile_choice(coaster, tuple(_arrow(*outcome) for outcome in outcomes))


def _arrow(spin: Spin, taken: tuple[int, ...], yielded: tuple[int, ...]) -> Choice:
    """An arrow, given the squares that lose a pyramid if the mover goes first or yields."""
    arrow = arrow_choice(spin)
    certain = tuple(square for square in taken if square in yielded)
    arrow = arrow._replace(sketch=arrow.sketch._replace(marks=_marks(certain)))
    if taken == yielded:
        return arrow

    def button(key: str, text: str, label: Phrase, squares: tuple[int, ...]) -> Choice:
        rest = tuple(square for square in squares if square not in certain)
        return Choice("button", key, text, label, sketch=Sketch(marks=_marks(rest)))

    orders = (
        button("first", "", say("Capture first"), taken),
        button("yield", YIELD, say("Let your opponent capture first"), yielded),
    )
    return arrow._replace(then=Menu(say("Both sides can capture: pick who goes first"), orders))


def _squares(sandwiches: list[Sandwich]) -> tuple[int, ...]:
    return tuple(sorted([sandwich.square for sandwich in sandwiches])) if sandwiches else ()


def _names(squares: tuple[int, ...]) -> tuple[str, ...]:
    return tuple(GRID.names[square] for square in squares)


def _marks(taken: tuple[int, ...]) -> tuple[tuple[str, Mark], ...]:
    return tuple((name, "taken") for name in _names(taken))
