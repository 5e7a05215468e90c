"""The two levels that play by habit, and never ask what the others might throw."""

from random import Random

from games.antshouse.bot.routes import best_steps, route
from games.antshouse.bot.tactics import (
    boosts,
    burns,
    escapes,
    is_past_half_way,
    likely_steps,
    rivals,
)
from games.antshouse.pavement import Pavement
from games.antshouse.state import GLASS, WEAPONS, Aim, State

_WANDERS = 0.2
_PELTS = 0.3


def easy_step(state: State, seat: int, rng: Random) -> int | None:
    """Head for the finish, mostly."""
    if rng.random() >= _WANDERS:
        return medium_step(state, seat, rng)
    steps = Pavement(state).steps(seat)
    return rng.choice(steps) if steps else None


def easy_aim(state: State, seat: int, step: int | None, rng: Random) -> Aim | None:
    """Now and then, throw something near another ant."""
    pavement = Pavement(state)
    aims = burns(state, pavement, seat, step)
    if not aims and rng.random() < _PELTS:
        near = [square for rival in rivals(state, seat) for square in pavement.steps(rival)]
        aims = [Aim(weapon, seat, square) for weapon in WEAPONS for square in near]
    return _any_safe(pavement, step, aims, rng)


def medium_step(state: State, seat: int, rng: Random) -> int | None:
    """Take a shortest way."""
    steps = likely_steps(state, Pavement(state), seat)
    return rng.choice(steps) if steps else None


def medium_aim(state: State, seat: int, step: int | None, rng: Random) -> Aim | None:
    """Dodge an open glass, burn a leader that is past half way, and else ride one's own water."""
    pavement, way = Pavement(state), route(state, seat)
    glasses = {aim.square for aim in state.aimed if aim.weapon == GLASS}
    aims = []
    if step is not None and step in glasses:
        safe = {aim: at for aim, at in escapes(pavement, seat, step).items() if at not in glasses}
        aims = [aim for aim, at in safe.items() if at in best_steps(way, safe.values())]
    aims = aims or burns(state, pavement, seat, step) or shots(state, pavement, seat)
    if not aims and step is not None:
        aims = [aim for aim, at in boosts(pavement, way, seat, step).items() if at not in glasses]
    return _any_safe(pavement, step, aims, rng)


def shots(state: State, pavement: Pavement, seat: int) -> list[Aim]:
    """Glasses for the likely steps of the leading rival, once it is past half way."""
    aims = (
        Aim(GLASS, seat, square)
        for leader in rivals(state, seat)[:1]
        if is_past_half_way(state, leader)
        for square in likely_steps(state, pavement, leader)
    )
    return [aim for aim in aims if pavement.may_aim(aim)]


def _any_safe(pavement: Pavement, step: int | None, aims: list[Aim], rng: Random) -> Aim | None:
    safe = [aim for aim in aims if aim.square != step and pavement.may_aim(aim)]
    return rng.choice(safe) if safe else None
