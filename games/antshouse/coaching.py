"""Antshouse for someone who has read nothing."""

from games.coaching import Clip, Coaching
from games.phrases import say

CLIP = Clip(
    "1:Ac1 2:Af8 1:c2 2:f7 1:c3 2:f6 1:c4 2:f5 1:c5 2:f4",
    "1:c6,Cf2 2:f3 1:c7,Wd1 2:e2 1:c8 2:e2 1:c7,Ge1 2:e1",
)

_ROUTES = {
    "return": say("Race your ant from home to the goal opposite, and carry a load back to win."),
    "one-way": say("Race your ant from home to the goal opposite. The first there wins."),
}
_PLAY = (
    say("Each round, all ants step one square at once, chosen in secret."),
    say("Block the others with cones, wash them away with water, or burn them with a glass."),
)
_TIPS = {
    "picked:stock:C": say(
        "A pine cone blocks its square until it is burnt. It does no harm to an ant."
    ),
    "picked:stock:W": say(
        "Water washes every ant beside it one square away, yours too. "
        "Hit an ant, and you pick where it goes."
    ),
    "picked:stock:G": say(
        "A magnifying glass kills the ant on its square, after the steps. "
        "So aim where you think one will step."
    ),
    "next:stock": say(
        "Your order is that step and, if you like, a weapon. Sealed, it is secret until all are in."
    ),
    "event:ant": say(
        "Your home is painted in your colour, and your goal has your flag. "
        "Ants step at once, one square any way."
    ),
    "event:fixed": say(
        "The steps are chosen, and secret. Now each player in turn may set down a weapon, "
        "in view of all."
    ),
    "event:collision": say(
        "A duel! Ants on one square play rock, paper, scissors. "
        "The winner stays, and pushes the loser aside."
    ),
    "event:conflict": say(
        "A duel! These weapons clash, so rock, paper, scissors decides whose goes first."
    ),
    "event:water": say(
        "A splash! Water washes each ant beside it one square straight away, "
        "if that square is free."
    ),
    "event:glass": say(
        "Burnt! That player loses any load, and starts again from home with a new ant."
    ),
    "event:load": say(
        "That ant reached its goal, and has its load. To win, it must carry it home."
    ),
}


def coaching(route: str) -> Coaching:
    """What wins depends on the route."""
    return Coaching((_ROUTES[route], *_PLAY), {"start": _ROUTES[route]} | _TIPS)
