"""How to race well. `tests/games/test_strategy.py` tries each step against Blue's other orders."""

from games.antshouse.lesson import aim_of, rank_of
from games.antshouse.state import CONE, GLASS, GRID, WATER, State
from games.lessons import Exercise
from games.phrases import Phrase, say, say_count
from games.position import Turn

_RED, _BLUE = 1, 2

_BLUE_AT_ITS_DOOR = (
    "1:Ac1 2:Ah8 1:c2 2:h7 1:c3 2:h6 1:c4 2:h5 1:c5 2:h4 1:c6 2:h3 1:c7 2:h2 1:c8 2:h1"
    " 1:d8 2:h2 1:c8 2:h3 1:c7 2:h4 1:c6 2:h5 1:c5,Cg8 2:h6 1:c4,Cg7 2:h7"
)
_RED_AT_ITS_DOOR = (
    "1:Ad1 2:Ag8 1:d2 2:g7 1:d3 2:g6 1:d4 2:g5 1:d5 2:g4 1:d6 2:g3 1:d7 2:g2 1:d8 2:h2"
    " 1:d7 2:g2 1:d6 2:g1 1:d5 2:g2 1:d4 2:g3 1:d3 2:g4,Cc1 1:d2 2:g5,Ce1"
)


def _hemmed_in(turn: Turn) -> Phrase | None:
    state: State = turn.position.state
    rank = rank_of(turn, _RED)
    if rank is None or rank < 4 or state.phase != "orders":
        return say("Your ant must end the round further up the board. A step is all it takes.")
    cones = dict(state.cones)
    ahead = [at for at in GRID.beside[dict(state.ants)[_RED]] if at // GRID.size == rank]
    if (ways := sum(at not in cones for at in ahead)) < 3:
        return say_count(
            "From there you have only {count} way forward. Keep off the edge, and clear of cones.",
            "From there you have only {count} ways forward. Keep off the edge, and clear of cones.",
            ways,
        )
    return None


def _washed_back(turn: Turn) -> Phrase | None:
    if turn.position.state.phase != "orders":
        return say("Your water meets Blue’s, which leaves it to a duel. A cone is sure.")
    if rank_of(turn, _RED) == 4:
        return None
    if aim_of(turn, CONE) is None:
        return say("Water washes an ant only onto a free square. Add a cone to your order.")
    return say("Step to c4 or e4, and drop the cone on the square that you would be washed to.")


def _blue_not_burnt(turn: Turn) -> Phrase | None:
    if rank_of(turn, _BLUE) is None:
        return None
    if not turn.position.outcome:
        return say("That only holds Blue up. A glass would take its load, and send it back.")
    if aim_of(turn, GLASS):
        return say("Blue is home. The cones left it only one square to finish on: h8.")
    return say("Blue is home first. You could not outrun it, so you had to stop it.")


def _not_home(turn: Turn) -> Phrase | None:
    if turn.position.outcome:
        return None
    if rank_of(turn, _RED) is None:
        return say("Your ant was burnt. Expect Blue’s glass on d1, and finish somewhere else.")
    if aim_of(turn, WATER) is None:
        return say("You are safe, but not home. Step sideways, and let your water do the rest.")
    return say("Step to c2 or e2, and aim your water so that it washes you onto b1 or f1.")


STRATEGY = (
    Exercise(
        title=say("Keep Blue guessing"),
        explanation=say(
            "A glass that misses costs nothing, so expect one in every round. With three ways"
            " forward, picked at random, only one guess in three hits you."
        ),
        task=say("Go forward, to a square that has three ways on."),
        moves="1:Ab1 2:Ag8 1:b2 2:g7 1:b3 2:g6,Ca5 2:g5",
        answer="c4",
        mistake=_hemmed_in,
        praise=say("Blue has three squares to choose from, and one glass to aim."),
    ),
    Exercise(
        title=say("A cone at your back"),
        explanation=say(
            "Water two rows ahead of you washes you back, whichever way you step forward. But cones"
            " land before water, and no ant is washed onto a cone."
        ),
        task=say("Blue will throw water on d5. Step to row 4, and stay there."),
        moves="1:Ad1 2:Ag8 1:d2 2:g7 1:d3 2:g6 2:g5,Wd5",
        answer="c4,Cb3",
        mistake=_washed_back,
        praise=say("Blue’s water did not move you, and you kept the row."),
    ),
    Exercise(
        title=say("Count before you run"),
        explanation=say(
            "Count the rounds that each ant needs. If you are far behind, running will not be"
            " enough. A glass hurts most near the end, when it takes the whole journey away."
        ),
        task=say("Blue is one step from home. Make it start again."),
        moves=f"{_BLUE_AT_ITS_DOOR} 2:h8",
        answer="c3,Gh8",
        mistake=_blue_not_burnt,
        praise=say("Two cones left Blue one way in. Now it has lost its load, and you lead."),
    ),
    Exercise(
        title=say("The side door"),
        explanation=say(
            "When cones leave you one step home, expect a glass on that square. Your own water"
            " opens other ways in, so save one for the end."
        ),
        task=say("Win in this round."),
        moves=f"{_RED_AT_ITS_DOOR} 2:g6,Gd1",
        answer="c2,Wd3",
        mistake=_not_home,
        praise=say("Blue’s glass found nobody on d1, and the splash carried you home."),
    ),
)
