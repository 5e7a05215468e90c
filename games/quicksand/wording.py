"""Quicksand's moves and its standing, in words."""

from functools import cache

from games.coasters import GRID
from games.phrases import Phrase, say
from games.pyramids import PLACE, filled
from games.quicksand.notation import read_move
from games.quicksand.rules import WINNING_SCORE, Placement
from games.standing import Gauge, Standing, ranked


def move_in_words(text: str) -> Phrase:
    """A legal move, as one would tell a player to make it."""
    action, spin = read_move(text)
    if isinstance(action, Placement):
        first = filled(PLACE[action.size], square=GRID.names[action.square])
    else:
        start, *landings = (GRID.names[square] for square in action.path)
        first = say("Jump from {start} to {landings}", start=start, landings=(*landings,))
    if spin is None:
        return first
    return say(
        "{move}, then turn coaster {coaster} by {angle}°",
        move=first,
        coaster=spin.coaster,
        angle=spin.angle,
    )


@cache
def standing(scores: tuple[int, ...]) -> Standing:
    """The pips captured, against those that win."""
    gauges = [
        Gauge(
            seat,
            score,
            WINNING_SCORE,
            say("{score} of {target} pips", score=score, target=WINNING_SCORE),
        )
        for seat, score in enumerate(scores, 1)
    ]
    return ranked(gauges, say("First to {target} pips wins", target=WINNING_SCORE))
