"""Why a move is not on Ambush's menu, in a player's words."""

from games.ambush.notation import read_move
from games.ambush.rules import Placement, State, free_sizes
from games.coasters import ANGLES, GRID, NO_SUCH_ANGLE, no_such_square
from games.phrases import Phrase, say
from games.pyramids import LARGE, MEDIUM, NONE_LEFT

_NOT_FREE = {
    MEDIUM: say("No medium is free: use the small on top of one first"),
    LARGE: say("No large is free: use the medium on top of one first"),
}


def objection(state: State, text: str) -> Phrase:
    """The first thing that is wrong with a well-spelt but illegal move."""
    try:
        move = read_move(text)
    except KeyError as missing:
        return no_such_square(*missing.args)
    reserve = state.reserves[state.mover - 1]
    if not reserve[move.size - 1]:
        return NONE_LEFT[move.size]
    if move.size not in free_sizes(reserve):
        return _NOT_FREE[move.size]
    if isinstance(move, Placement):
        return say(
            "The stack on {square} is your opponent's: play on an empty square or on your own",
            square=GRID.names[move.square],
        )
    if move.spin.angle not in ANGLES:
        return NO_SUCH_ANGLE
    if move.spin.coaster == state.locked:
        return say("Coaster {coaster} was just turned, so it is locked", coaster=state.locked)
    return say("You can yield only when the order of the captures changes the result")
