"""The three ways in which Quicksand ends."""

from games.core import Outcome
from games.phrases import Who, say, say_count
from games.pyramids import opponent
from games.quicksand.rules import QUIET_LIMIT, WINNING_SCORE, State, can_move

ENDINGS = {
    "pips": say("Fifteen pips captured"),
    "stuck": say("No move left"),
    "quiet": say("A hundred turns without a capture"),
}


def outcome(state: State) -> Outcome | None:
    """How the game ended, if it has."""
    last = opponent(state.mover)
    if (score := state.scores[last - 1]) >= WINNING_SCORE:
        phrase = say_count(
            "{who} has captured {count} pip",
            "{who} has captured {count} pips",
            score,
            who=Who(last),
        )
        return Outcome("pips", phrase, (last,))
    if not can_move(state):
        phrase = say("{who} can neither place nor jump", who=Who(state.mover))
        return Outcome("stuck", phrase, (last,))
    if state.quiet >= QUIET_LIMIT:
        return Outcome("quiet", say("A hundred turns went by without a capture"))
    return None
