"""Where to set a new ant down, or to move one that is pushed or washed away."""

from functools import lru_cache
from random import Random

from games.antshouse.bot.prospects import Chances, chances
from games.antshouse.round import Round
from games.antshouse.state import State


def best_pick(state: State, seat: int, rng: Random) -> int:
    """The square on offer that leaves a seat best placed, once the rules have ended the round."""
    prospects = _picks(state)
    squares = list(prospects)
    rng.shuffle(squares)
    return max(squares, key=lambda square: prospects[square][seat])


def _picks(state: State) -> dict[int, Chances]:
    prospects = {}
    for square in Round(state).offered():
        play = Round(state, quiet=True)
        play.pick(square)
        prospects[square] = _judge(play.state())
    return prospects


# Typed, because a game with open weapons compares equal to its sealed twin.
@lru_cache(maxsize=1024, typed=True)
def _judge(state: State) -> Chances:
    """The chances once the round is over, with duels as fair lots and pushes well chosen."""
    if state.phase in ("collision", "conflict"):
        return _duel(state)
    if state.phase in ("push", "wash"):
        return max(_picks(state).values(), key=lambda each: each[state.awaited[0]])
    return chances(state)


def _duel(state: State) -> Chances:
    endings = []
    for winner in state.awaited:
        play = Round(state, quiet=True)
        play.throw({seat: "paper" if seat == winner else "rock" for seat in state.awaited})
        endings.append(_judge(play.state()))
    return {seat: sum(each[seat] for each in endings) / len(endings) for seat in state.remaining}
