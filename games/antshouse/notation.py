"""Moves as text: `Ad1` a new ant, `d2,We5` an order, `Pe3` a push, and `rock`.

Where weapons are open, an order comes in two parts: `d2`, and then `We5` or `pass`.
"""

import re

from games.antshouse.duels import THROWS
from games.antshouse.state import GRID, WEAPON_LETTERS, Aim, Order, Phase
from games.errors import UnreadableMove
from games.notation import tidy
from games.phrases import say

NEW_ANT = "A"
PUSH = "P"
NO_STEP = "-"
PASS = "pass"

_SQUARE = "[a-h][1-8]"
_PICK = re.compile(f"[ap]{_SQUARE}")
_AIM = re.compile(f"[cwg]{_SQUARE}")
_ORDER = re.compile(f"(?P<step>{_SQUARE}|-)?(?:,?(?P<aim>[cwg]{_SQUARE}))?")


def spell(text: str) -> str:
    """The canonical spelling of a typed move. Raises `UnreadableMove`.

    >>> spell("D2 , wE5"), spell("aa1"), spell("A1"), spell("Rock")
    ('d2,We5', 'Aa1', 'a1', 'rock')
    """
    plain = tidy(text)
    if plain in THROWS:
        return plain
    if _PICK.fullmatch(plain):
        return plain.capitalize()
    if plain and (order := _ORDER.fullmatch(plain)):
        step = order["step"] or NO_STEP
        return f"{step},{order['aim'].capitalize()}" if order["aim"] else step
    raise UnreadableMove(
        say(
            "Write a step as d2, a step with a weapon as d2,We5, a new ant as Ad1, a push as Pe3,"
            " and a throw as rock, paper or scissors. The squares run from a1 to h8"
        )
    )


def spell_open(text: str) -> str:
    """The same where weapons are open, so that a weapon alone is a whole move.

    >>> spell_open("wE5"), spell_open("Pass"), spell("wE5")
    ('We5', 'pass', '-,We5')
    """
    plain = tidy(text)
    if plain == PASS:
        return PASS
    if _AIM.fullmatch(plain):
        return plain.capitalize()
    try:
        return spell(text)
    except UnreadableMove:
        raise UnreadableMove(
            say(
                "Write a step as d2, a weapon as We5 or pass, a new ant as Ad1, a push as Pe3,"
                " and a throw as rock, paper or scissors. The squares run from a1 to h8"
            )
        ) from None


def is_arming(move: str) -> bool:
    """Whether a well-spelt move is an open weapon or a pass."""
    return move == PASS or move[0] in WEAPON_LETTERS


def read_aim(seat: int, move: str) -> Aim | None:
    """The weapon of a well-spelt `We5`, or `None` for a pass."""
    if move == PASS:
        return None
    return Aim(WEAPON_LETTERS.index(move[0]), seat, GRID.squares[move[1:]])


def write_aim(aim: Aim | None) -> str:
    """The inverse of `read_aim`."""
    return WEAPON_LETTERS[aim.weapon] + GRID.names[aim.square] if aim else PASS


def read_order(seat: int, move: str) -> Order:
    """The order that a well-spelt move gives."""
    step, _, weapon = move.partition(",")
    aim = read_aim(seat, weapon or PASS)
    return Order(None if step == NO_STEP else GRID.squares[step], aim)


def write_order(order: Order) -> str:
    """The inverse of `read_order`."""
    step = NO_STEP if order.step is None else GRID.names[order.step]
    if order.aim is None:
        return step
    return f"{step},{write_aim(order.aim)}"


def read_pick(move: str) -> int:
    """The square of a well-spelt new ant or push."""
    return GRID.squares[move[1:]]


def write_pick(phase: Phase, square: int) -> str:
    """The move that picks a square for a new ant, or for one that is pushed or washed away."""
    return (NEW_ANT if phase == "ant" else PUSH) + GRID.names[square]
