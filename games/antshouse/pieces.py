"""How the pieces look, and what they are called."""

from functools import cache

from games.antshouse.pavement import Pavement
from games.antshouse.state import GRID, WATER, Aim
from games.phrases import Phrase, Who, say
from games.scene import Hover, Mark, Piece, Pile, Shape, Sketch

WEAPON_SHAPES: tuple[Shape, ...] = ("cone", "water", "glass")
WEAPON_NAMES = (say("Pine cone"), say("Water"), say("Magnifying glass"))
THROW_NAMES = {"rock": say("Rock"), "paper": say("Paper"), "scissors": say("Scissors")}


def ant(pavement: Pavement, seat: int) -> Piece:
    """A seat's ant."""
    return Piece("ant", seat, laden=seat in pavement.laden)


def token(aim: Aim) -> tuple[str, Piece]:
    """A weapon over the square at which it is aimed."""
    return GRID.names[aim.square], Piece(WEAPON_SHAPES[aim.weapon], aim.seat)


@cache
def aiming(aim: Aim) -> Sketch:
    """A weapon over its square, with a mark on each square that it reaches."""
    ring = GRID.beside[aim.square] if aim.weapon == WATER else ()
    return Sketch(marks=marks("reach", aim.square, *ring), tokens=(token(aim),))


def hovering(aim: Aim) -> Hover:
    """The same for a scene, in which it stays until it is carried out."""
    return Hover(token(aim), (square for square, _mark in aiming(aim).marks))


def marks(mark: Mark, *squares: int) -> tuple[tuple[str, Mark], ...]:
    """The same mark on several squares."""
    return tuple((GRID.names[square], mark) for square in squares)


def piles(pavement: Pavement, *squares: int) -> tuple[tuple[str, Pile | None], ...]:
    """What some squares hold now, for a sketch."""
    return tuple((GRID.names[square], pile(pavement, square)) for square in dict.fromkeys(squares))


def pile(pavement: Pavement, square: int) -> Pile | None:
    """What a square holds: its cone, then its ants."""
    cone = (Piece("cone", pavement.cones[square]),) if square in pavement.cones else ()
    pieces = (*cone, *(ant(pavement, seat) for seat in pavement.seats_on(square)))
    return _pile_of(pieces) if pieces else None


@cache
def _pile_of(pieces: tuple[Piece, ...]) -> Pile:
    *others, last = map(_name, pieces)
    return Pile(
        pieces, say("{pieces} and {last}", pieces=(*others,), last=last) if others else last
    )


def _name(piece: Piece) -> Phrase:
    if piece.shape == "cone":
        return say("{who}'s cone", who=Who(piece.seat))
    if piece.laden:
        return say("{who}'s laden ant", who=Who(piece.seat))
    return say("{who}'s ant", who=Who(piece.seat))
