"""The two levels that play by habit, and never ask what the others might throw."""

from random import Random

from games.antshouse.bot.routes import route
from games.antshouse.bot.tactics import boosts, burns, cost_left, likely_steps, rivals
from games.antshouse.pavement import Pavement
from games.antshouse.state import GLASS, WEAPONS, Aim, Order, State

_WANDERS = 0.2
_PELTS = 0.3


def easy_order(state: State, seat: int, rng: Random) -> Order:
    """Head for the finish, mostly, and now and then throw something near another ant."""
    pavement = Pavement(state)
    wanders = rng.random() < _WANDERS
    steps = pavement.steps(seat) if wanders else likely_steps(state, pavement, seat)
    step = rng.choice(steps) if steps else None
    aims = burns(state, pavement, seat, step)
    if not aims and rng.random() < _PELTS:
        near = [square for rival in rivals(state, seat) for square in pavement.steps(rival)]
        aims = [Aim(weapon, seat, square) for weapon in WEAPONS for square in near]
    return _armed(pavement, step, aims, rng)


def medium_order(state: State, seat: int, rng: Random) -> Order:
    """Take a shortest way, burn a leader that is past half way, and else ride one's own water."""
    pavement = Pavement(state)
    steps = likely_steps(state, pavement, seat)
    step = rng.choice(steps) if steps else None
    aims = burns(state, pavement, seat, step) or _shots(state, pavement, seat)
    if not aims and step is not None:
        aims = list(boosts(pavement, route(state, seat), seat, step))
    return _armed(pavement, step, aims, rng)


def _shots(state: State, pavement: Pavement, seat: int) -> list[Aim]:
    aims = (
        Aim(GLASS, seat, square)
        for leader in rivals(state, seat)[:1]
        if 2 * cost_left(state, leader) <= route(state, leader).restart
        for square in likely_steps(state, pavement, leader)
    )
    return [aim for aim in aims if pavement.may_aim(aim)]


def _armed(pavement: Pavement, step: int | None, aims: list[Aim], rng: Random) -> Order:
    safe = [aim for aim in aims if aim.square != step and pavement.may_aim(aim)]
    return Order(step, rng.choice(safe) if safe else None)
