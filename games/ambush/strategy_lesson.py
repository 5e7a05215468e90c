"""How to play Ambush well. `tests/games/test_strategy.py` has the engine confirm each step."""

from games.ambush.notation import read_move
from games.ambush.rules import Move, Placement, State, Turning, free_sizes, play
from games.coasters import GRID, SPINS, SQUARES
from games.lessons import Exercise
from games.phrases import Phrase, say
from games.position import Turn

_BLUE = 2
_FORK = GRID.squares["a6"]


def _replies(state: State) -> list[Move]:
    """Blue's moves. Letting Red capture first never helps it, so those are left out."""
    sizes = free_sizes(state.reserves[_BLUE - 1])
    squares = [at for at in SQUARES if not (stack := state.board[at]) or stack.seat == _BLUE]
    spins = [spin for spin in SPINS if spin.coaster != state.locked]
    return [
        *(Placement(size, square) for size in sizes for square in squares),
        *(Turning(size, spin) for size in sizes for spin in spins),
    ]


def _left_in_danger(turn: Turn) -> Phrase | None:
    state: State = turn.position.state
    for reply in _replies(state):
        lost = [each for each in play(state, reply)[1] if each.captor == _BLUE]
        if lost and isinstance(reply, Turning):
            return say("Now Blue can turn a coaster to make a sandwich, and capture.")
        if lost and isinstance(reply, Placement):
            return say(
                "Now Blue can play on {origin} and capture your pyramid on {square}.",
                origin=GRID.names[reply.square],
                square=GRID.names[lost[0].square],
            )
    return None


def _no_safe_capture(turn: Turn) -> Phrase | None:
    if not turn.position.state.scores[0]:
        return say("That captures nothing. Your medium on a2 can be the end of two sandwiches.")
    return _left_in_danger(turn)


def _no_fork(turn: Turn) -> Phrase | None:
    move = read_move(turn.moves[0].removeprefix("1:"))
    if not isinstance(move, Placement) or move.square != _FORK:
        return say("Blue can get away from that. Which square starts a line through each of them?")
    return None


STRATEGY = (
    Exercise(
        title=say("Look at the reply"),
        explanation=say(
            "The richest capture is not always the best. Before you take it, look at what your "
            "opponent could take in return."
        ),
        task=say("Capture, and leave Blue nothing to capture."),
        moves="S/NE180 Se5 S/SW180 Mb3 S/NE90 Sd2 Ma2 Sa3",
        answer="Sa4",
        mistake=_no_safe_capture,
        praise=say("One pip for nothing beats two pips for two."),
    ),
    Exercise(
        title=say("Take the far end"),
        explanation=say(
            "An enemy beside you is half a sandwich. If you fill the square at its far end, "
            "your opponent cannot finish it there."
        ),
        task=say("Make a move that leaves Blue nothing to capture."),
        moves="Se3 Sb2 Mb5 Sc1 Sc4 Ma4",
        answer="Sc6",
        mistake=_left_in_danger,
        praise=say("Blue needed c6, and nobody may play on an enemy pyramid."),
    ),
    Exercise(
        title=say("Two threats at once"),
        explanation=say(
            "One threat is easily stopped, so make two with one pyramid. If all three stand on "
            "one coaster, no turn can carry them apart."
        ),
        task=say("Threaten both blue pyramids with one move."),
        moves="Sc2 Sa5 Mf1 Mb4 S/NW90 S/NE90",
        answer="Sa6",
        mistake=_no_fork,
        praise=say("You threaten to play on a4 and on c6. Whatever Blue does, you come out ahead."),
    ),
)
