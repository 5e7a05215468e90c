"""A state as something to draw, and as short text."""

from functools import cache

from games.antshouse.course import GOALS, HOMES
from games.antshouse.pavement import Pavement
from games.antshouse.pieces import WEAPON_NAMES, WEAPON_SHAPES, hovering, piles
from games.antshouse.state import GRID, WEAPON_LETTERS, WEAPONS, Arsenal, State
from games.phrases import Phrase, say
from games.scene import Ground, Piece, Pile, Scene, Stash, Stock, Tile

_TILES = (Tile("pavement", say("The pavement"), GRID.block("a1", GRID.size)),)


def scene(state: State) -> Scene:
    """The pavement with its pieces, the weapons in the air, and each seat's stock."""
    pavement = Pavement(state)
    occupied = piles(pavement, *pavement.cones, *pavement.ants.values())
    return Scene(
        size=GRID.size,
        surface="pavement",
        tiles=_TILES,
        piles={square: pile for square, pile in occupied if pile},
        stashes=tuple(
            Stash(seat, _stocks(seat, arsenal), note=_note(state, seat))
            for seat, arsenal in enumerate(state.arsenals, 1)
        ),
        grounds=_grounds(state.start, state.remaining),
        tokens=tuple(map(hovering, state.aimed)),
        caption=say("Round {round}", round=state.round),
    )


def board(state: State) -> dict[str, str]:
    """The occupied squares: ants in seat order, then the cone, as in `1A* 2A 1C`."""
    pieces: dict[int, list[str]] = {}
    for seat, square in state.ants:
        pieces.setdefault(square, []).append(f"{seat}A*" if seat in state.laden else f"{seat}A")
    for square, seat in state.cones:
        pieces.setdefault(square, []).append(f"{seat}C")
    return dict(sorted((GRID.names[square], " ".join(here)) for square, here in pieces.items()))


@cache
def _stocks(seat: int, arsenal: Arsenal) -> tuple[Stock, ...]:
    return tuple(
        Stock(
            WEAPON_LETTERS[weapon],
            Pile((Piece(WEAPON_SHAPES[weapon], seat),), WEAPON_NAMES[weapon]),
            arsenal[weapon],
        )
        for weapon in WEAPONS
    )


@cache
def _grounds(start: str, seats: tuple[int, ...]) -> tuple[Ground, ...]:
    homes = (Ground(GRID.names[at], seat, "home") for seat in seats for at in HOMES[start][seat])
    goals = (Ground(GRID.names[at], seat, "goal") for seat in seats for at in GOALS[start][seat])
    return (*homes, *goals)


def _note(state: State, seat: int) -> Phrase:
    if seat not in state.remaining:
        return say("Left the game")
    if seat in state.winners:
        return say("Finished the race")
    if seat in state.laden:
        return say("Carrying the load home")
    return _heading(state.start, seat) if seat in dict(state.ants) else say("No ant")


@cache
def _heading(start: str, seat: int) -> Phrase:
    goal = GOALS[start][seat]
    first, last = GRID.names[goal[0]], GRID.names[goal[-1]]
    if first == last:
        return say("Heading for {square}", square=first)
    if first[0] == last[0]:
        return say("Heading for column {column}", column=first[0])
    return say("Heading for row {row}", row=first[1:])
