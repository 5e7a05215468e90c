"""The computer player of Antshouse."""

from random import Random

from games.antshouse.bot.habits import easy_aim, easy_step, medium_aim, medium_step
from games.antshouse.bot.picks import best_pick
from games.antshouse.bot.plans import hard_aim, hard_order
from games.antshouse.duels import THROWS
from games.antshouse.notation import read_order, write_aim, write_order, write_pick
from games.antshouse.round import Round
from games.antshouse.state import Order, State
from games.core import Bot, TimeUp


class AntshouseBot(Bot[State]):
    """Easy and medium give their orders by habit. Hard weighs them against a forecast."""

    def choose(
        self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp, fixed: str | None
    ) -> str:
        if state.phase in ("collision", "conflict"):
            return rng.choice(list(THROWS))
        if state.phase == "orders":
            return write_order(_order(state, seat, level, rng, time_up))
        if state.phase == "steps":
            return write_order(Order(_order(state, seat, level, rng, time_up).step))
        if state.phase == "weapons":
            # Whoever takes a seat over is not told its step, and can only guess.
            step = medium_step(state, seat, rng) if fixed is None else read_order(seat, fixed).step
            return _arm(state, seat, step, level, rng, time_up)
        if level == "easy":
            return write_pick(state.phase, rng.choice(Round(state).offered()))
        return write_pick(state.phase, best_pick(state, seat, rng))


def _order(state: State, seat: int, level: str, rng: Random, time_up: TimeUp) -> Order:
    if level == "hard":
        return hard_order(state, seat, rng, time_up)
    step = (easy_step if level == "easy" else medium_step)(state, seat, rng)
    return Order(step, (easy_aim if level == "easy" else medium_aim)(state, seat, step, rng))


def _arm(
    state: State, seat: int, step: int | None, level: str, rng: Random, time_up: TimeUp
) -> str:
    if level == "hard":
        return write_aim(hard_aim(state, seat, step, rng, time_up))
    return write_aim((easy_aim if level == "easy" else medium_aim)(state, seat, step, rng))
