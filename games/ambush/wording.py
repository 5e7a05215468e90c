"""Ambush's moves and its standing, in words."""

from games.ambush.notation import read_move
from games.ambush.rules import TURNS, Placement, State
from games.coasters import GRID
from games.phrases import Phrase, say, say_count
from games.pyramids import LARGE, MEDIUM, PLACE, SMALL, filled
from games.standing import Gauge, Standing, ranked

_PAY = {
    SMALL: say("Pay a small to turn coaster {coaster} by {angle}°"),
    MEDIUM: say("Pay a medium to turn coaster {coaster} by {angle}°"),
    LARGE: say("Pay a large to turn coaster {coaster} by {angle}°"),
}


def move_in_words(text: str) -> Phrase:
    """A legal move, as one would tell a player to make it."""
    move = read_move(text)
    if isinstance(move, Placement):
        return filled(PLACE[move.size], square=GRID.names[move.square])
    turning = filled(_PAY[move.size], coaster=move.spin.coaster, angle=move.spin.angle)
    if move.yields:
        return say("{move}, and let the opponent capture first", move=turning)
    return turning


def standing(state: State) -> Standing:
    """The pips captured, and the turns that are left."""
    gauges = [
        Gauge(seat, score, None, say_count("{count} pip", "{count} pips", score))
        for seat, score in enumerate(state.scores, 1)
    ]
    return ranked(
        gauges, say_count("{count} turn left", "{count} turns left", TURNS - state.played)
    )
