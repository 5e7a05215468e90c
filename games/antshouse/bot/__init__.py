"""The computer player of Antshouse."""

from random import Random

from games.antshouse.bot.habits import easy_order, medium_order
from games.antshouse.bot.search import Search
from games.antshouse.duels import THROWS
from games.antshouse.notation import write_order, write_pick
from games.antshouse.round import Round
from games.antshouse.state import State
from games.bots.core import Bot, TimeUp


class AntshouseBot(Bot[State]):
    """Easy and medium give their orders by habit. Hard searches for a mix of them."""

    def choose(self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp) -> str:
        if state.phase in ("collision", "conflict"):
            return rng.choice(list(THROWS))
        if state.phase != "orders":
            if level == "easy":
                return write_pick(state.phase, rng.choice(Round(state).offered()))
            return write_pick(state.phase, Search(state, rng).pick(seat))
        if level == "hard":
            return write_order(Search(state, rng).order(seat, time_up))
        return write_order((easy_order if level == "easy" else medium_order)(state, seat, rng))
