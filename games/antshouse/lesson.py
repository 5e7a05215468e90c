"""A first lesson in Antshouse: the race, each weapon, a duel and the finish."""

from games.antshouse.notation import read_order
from games.antshouse.state import CONE, GLASS, GRID, WATER, State
from games.lessons import Exercise
from games.phrases import Phrase, say
from games.position import Turn

_RED, _BLUE = 1, 2

_MEETING = "1:Ad1 2:Ad8 1:d2 2:d7 1:d3 2:d6 1:d4 2:d5 1:e4 2:e4"
_HOMEWARD = (
    "1:Ac1 2:Ag8 1:c2 2:g7 1:c3 2:g6 1:c4 2:g5 1:c5 2:g4 1:c6 2:g3 1:c7 2:g2 1:c8 2:g1"
    " 1:c7 2:g2 1:c6 2:g3 1:c5 2:g4 1:c4 2:g5 1:c3 2:g6"
)


def rank_of(turn: Turn, seat: int) -> int | None:
    """The rank on which a seat's ant ended the turn, if it lives."""
    state: State = turn.position.state
    square = dict(state.ants).get(seat)
    return None if square is None else square // GRID.size + 1


def aim_of(turn: Turn, weapon: int) -> str | None:
    """The square at which the learner aimed this weapon, if they used it."""
    aim = read_order(_RED, turn.moves[0].removeprefix("1:")).aim
    return GRID.names[aim.square] if aim and aim.weapon == weapon else None


def _not_onward(turn: Turn) -> Phrase | None:
    rank = rank_of(turn, _RED)
    if rank is None:
        return say("Your glass burnt your own ant. You need no weapon yet: step, then seal.")
    if rank == 1:
        return say("Your ant is still on its home row. Step up the board, to c2, d2 or e2.")
    return None


def _not_blocked(turn: Turn) -> Phrase | None:
    match aim_of(turn, CONE):
        case None:
            return say("Blue walks on. After your step, pick your cones, and then a square.")
        case "a4":
            return None
        case "a5":
            return say(
                "A cone lands after the steps, and does no harm to an ant under it."
                " Block the square that Blue needs next."
            )
    return say("From a5, Blue can still go on to a4.")


def _not_burnt(turn: Turn) -> Phrase | None:
    match aim_of(turn, GLASS):
        case None:
            return say("Only the magnifying glass kills. After your step, pick your glasses.")
        case "h5":
            return None
        case "h6":
            return say("Ants step before weapons land, so Blue had left h6. Aim where it is going.")
        case "g5":
            return say("That burnt your own cone. Blue could not step there: it had to go round.")
    return say("Blue was not there. With a cone on g5, its only step forward is h5.")


def _not_carried(turn: Turn, rank: int) -> Phrase | None:
    """Why the learner's water did not carry their ant on to `rank`."""
    if rank_of(turn, _RED) == rank:
        return None
    if aim_of(turn, WATER) is None:
        return say("A step is one square, and you need two. Add water to your order.")
    if any(event.kind == "hit" for event in turn.events):
        return say("That water landed right on an ant. Use the splash: aim beside your new square.")
    if any(event.kind == "miss" for event in turn.events):
        return say("The water moved nobody. It must land beside the square that you step to.")
    return say("Water washes an ant straight away from it. Step forward, and aim behind your ant.")


def _not_washed_back(turn: Turn) -> Phrase | None:
    aim = aim_of(turn, WATER)
    if aim is None:
        return say("Blue walks on. After your step, pick your water, and then a square.")
    if aim == "e4":
        return None
    if rank_of(turn, _BLUE) == 6:
        return say("That was lucky: Blue chose f5. Which square is beside d5, e5 and f5 alike?")
    return say("Blue kept its ground. Aim in front of it, at a square beside d5, e5 and f5 alike.")


def _not_won_duel(turn: Turn) -> Phrase | None:
    state: State = turn.position.state
    if state.phase == "collision":
        return say("Rock against rock is a tie, and you would both throw again.")
    if state.awaited == (_BLUE,):
        return say("Rock blunts scissors, so Blue would push you. What wraps rock?")
    return None


def _not_pushed_back(turn: Turn) -> Phrase | None:
    match rank_of(turn, _BLUE):
        case 3:
            return say("That helps Blue, whose goal is row 1. Push it the other way.")
        case 4:
            return say("A push sideways costs Blue nothing. Push it towards its home, on row 8.")
    return None


LESSON = (
    Exercise(
        title=say("The race"),
        explanation=say(
            "Your ant must cross the pavement to the far row, pick up a load there, and carry it"
            " home. In each round everyone seals an order in secret, and then all the ants step"
            " at once: one square, in any direction."
        ),
        task=say("Step towards the far row, and seal your order."),
        moves="1:Ad1 2:Ae8 2:e7",
        answer="d2",
        mistake=_not_onward,
        praise=say("Off you go. Blue stepped in the same instant."),
    ),
    Exercise(
        title=say("Pine cones"),
        explanation=say(
            "An order may add one weapon, aimed almost anywhere. Weapons land after the steps."
            " A pine cone stays where it lands, and no ant can step onto it."
        ),
        task=say(
            "Blue is about to step to a5. Drop a cone so that it has no way forward from there."
        ),
        moves="1:Ae1 2:Aa8 1:e2,Cb4 2:a7 1:e3 2:a6 2:a5",
        answer="e4,Ca4",
        mistake=_not_blocked,
        praise=say("With cones on a4 and b4, Blue has to go round."),
    ),
    Exercise(
        title=say("The magnifying glass"),
        explanation=say(
            "A glass kills the ant on its square, and that player starts again from home. It also"
            " burns cones. A weapon that misses comes back to you, so a guess costs nothing."
        ),
        task=say("Blue is hurrying down the board. Work out where it will step, and burn it."),
        moves="1:Ac1 2:Ah8 1:c2,Cg5 2:h7 1:c3 2:h6 2:h5",
        answer="c4,Gh5",
        mistake=_not_burnt,
        praise=say("The cone left Blue one way forward, and your glass was waiting there."),
    ),
    Exercise(
        title=say("Water"),
        explanation=say(
            "Water washes every ant beside it one square straight away. If it lands right on an"
            " ant, you choose which square beside it that ant goes to."
        ),
        task=say("Blue will step to d5, e5 or f5. Wash it back, whichever it chooses."),
        moves="1:Aa1 2:Ae8 1:a2 2:e7 1:a3 2:e6 2:f5",
        answer="a4,We4",
        mistake=_not_washed_back,
        praise=say("Water on e4 reaches all three squares, so you had no need to guess."),
    ),
    Exercise(
        title=say("Ride the splash"),
        explanation=say(
            "Water washes your own ant too. You may not aim at the square where your ant stands"
            " now, but you may aim beside the one that it steps to."
        ),
        task=say("Get from row 2 to row 4 in one round."),
        moves="1:Ad1 2:Ah8 1:d2 2:h7 2:h6",
        answer="e3,We2",
        mistake=lambda turn: _not_carried(turn, rank=4),
        praise=say("Two rows in one round. Water lands before glasses, so it can dodge one too."),
    ),
    Exercise(
        title=say("A duel"),
        explanation=say(
            "Ants that step onto the same square duel for it, with rock, paper and scissors."
            " Throws are sealed, like orders, but just this once you may peek."
        ),
        task=say("Blue has thrown rock. Win the duel."),
        moves=f"{_MEETING} 2:rock",
        answer="paper",
        mistake=_not_won_duel,
        praise=say("Paper wraps rock, and the square is yours."),
    ),
    Exercise(
        title=say("The push"),
        explanation=say(
            "The winner of a collision stays, and pushes the loser to a free square beside it."
        ),
        task=say("Push Blue back the way it came."),
        moves=f"{_MEETING} 2:rock 1:paper",
        answer="Pe5",
        mistake=_not_pushed_back,
        praise=say("Blue has a row to make up."),
    ),
    Exercise(
        title=say("Home with the load"),
        explanation=say(
            "Both ants have fetched their loads, and each is two rows from home. The first one"
            " home wins, and ants that arrive in the same round share the win."
        ),
        task=say("Win in this round."),
        moves=f"{_HOMEWARD} 2:g7",
        answer="d2,Wd3",
        mistake=lambda turn: _not_carried(turn, rank=1),
        praise=say("Home first. In a real game, watch for a glass on your doorstep."),
    ),
)
