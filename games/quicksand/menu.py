"""Quicksand's legal moves: a size and a square, or a pyramid and its landings; then a coaster."""

from functools import cache, lru_cache

from games.coasters import ANGLES, COASTERS, GRID, SQUARES, Spin, arrow_choice, tile_choice
from games.menus import Choice, Menu
from games.phrases import say
from games.pyramids import LARGE, LETTERS, MEDIUM, NAMES, SIZES, SMALL, lone_pile
from games.quicksand.rules import WINNING_SCORE, Board, Hop, Pyramid, State, jumpers
from games.scene import Mark, Sketch

_PICK_A_LANDING = {
    SMALL: say("Pick where your small lands"),
    MEDIUM: say("Pick where your medium lands"),
    LARGE: say("Pick where your large lands"),
}
_PLACE = say("Pick a pyramid to place")
_JUMP = say("Pick a pyramid to jump with")
_PLACE_OR_JUMP = say("Pick a pyramid to place, or one to jump with")
_HOP_OR_TURN = say("Pick another landing, or stop and pick a coaster to turn")
_HOP_OR_WIN = say("Pick another landing, or stop here and win")

# Every move but a winning one ends in this one menu.
_TURNS = Menu(
    say("Pick a coaster to turn"),
    tuple(
        tile_choice(coaster, tuple(arrow_choice(Spin(coaster, angle)) for angle in ANGLES))
        for coaster in COASTERS
    ),
)
_STOP = Choice("button", "stop", "", say("Stop here and win"))


def menu(state: State) -> Menu:
    """All that the mover may do."""
    board, seat = state.board, state.mover
    empty = [square for square in SQUARES if not board[square]]
    stocks = [_stock(seat, size, empty) for size in SIZES if state.reserves[seat - 1][size - 1]]
    needed = WINNING_SCORE - state.scores[seat - 1]
    jumps = []
    for square, jumper, hops in jumpers(state):
        landings = tuple([_landing(board, jumper, square, hop, needed) for hop in hops])
        jumps.append(_jumper(square)._replace(then=Menu(_PICK_A_LANDING[jumper.size], landings)))
    prompt = _PLACE_OR_JUMP if stocks and jumps else _PLACE if stocks else _JUMP
    return Menu(prompt, (*stocks, *jumps))


def _stock(seat: int, size: int, empty: list[int]) -> Choice:
    placements = _placements(seat, size)
    then = Menu(_PICK_A_LANDING[size], tuple([placements[square] for square in empty]))
    return Choice("stock", LETTERS[size], LETTERS[size], NAMES[size], then)


@cache
def _placements(seat: int, size: int) -> tuple[Choice, ...]:
    pile = lone_pile(seat, size)
    return tuple(
        Choice(
            "square",
            name,
            name,
            say("Place on {square}", square=name),
            _TURNS,
            Sketch(piles=((name, pile),)),
        )
        for name in GRID.names
    )


@cache
def _jumper(square: int) -> Choice:
    name = GRID.names[square]
    return Choice("square", name, name, say("Jump from {square}", square=name))


def _landing(board: Board, jumper: Pyramid, start: int, hop: Hop, needed: int) -> Choice:
    """One hop and all that may follow it, for a mover who is `needed` pips short of winning."""
    enemies = []
    for square in hop.run:
        if (pyramid := board[square]) and pyramid.seat != jumper.seat:
            enemies.append(square)
            needed -= pyramid.size
    choice = _hop(jumper, start, hop.landing, hop.run, tuple(enemies))
    if not hop.onward:
        return choice if needed > 0 else choice._replace(then=None)
    onward = tuple([_landing(board, jumper, hop.landing, each, needed) for each in hop.onward])
    if not hop.final:
        then = Menu(_PICK_A_LANDING[jumper.size], onward)
    elif needed > 0:
        then = Menu(_HOP_OR_TURN, onward + _TURNS.choices)
    else:
        then = Menu(_HOP_OR_WIN, (*onward, _STOP))
    return choice._replace(then=then)


@lru_cache(maxsize=8192)
def _hop(
    jumper: Pyramid, start: int, landing: int, run: tuple[int, ...], enemies: tuple[int, ...]
) -> Choice:
    origin, name = GRID.names[start], GRID.names[landing]
    if taken := tuple(GRID.names[square] for square in enemies):
        label = say("Land on {square}, capturing on {taken}", square=name, taken=taken)
    else:
        label = say("Land on {square}", square=name)
    marks: tuple[tuple[str, Mark], ...] = tuple(
        (GRID.names[square], "taken" if square in enemies else "reach") for square in run
    )
    piles = ((origin, None), (name, lone_pile(*jumper)))
    sketch = Sketch(piles=piles, marks=marks, paths=((origin, name),))
    return Choice("square", name, f"-{name}", label, _TURNS, sketch)
