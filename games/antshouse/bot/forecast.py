"""What the hard level expects of a rival this round, from the public position alone.

A rival may do the obvious thing, as the medium level does and people often will. Or it may be
wily: as likely to ride its water as not, and saving its glasses for an ant about to win.
"""

from random import Random
from typing import NamedTuple

from games.antshouse.bot.habits import shots
from games.antshouse.bot.routes import route
from games.antshouse.bot.tactics import boosts, likely_steps
from games.antshouse.pavement import Pavement
from games.antshouse.state import GLASS, WATER, Aim, State
from games.antshouse.water import SPLASH

#: How often a rival is taken to do the obvious thing.
HABIT = 0.6
# How far the odds of a rival's steps are shaken, so that hard's own aim cannot be foretold.
_SHAKE = 0.3


class Path(NamedTuple):
    """A way in which a rival's ant may go: its step, and a water of its own not yet in view."""

    odds: float
    step: int | None
    ride: Aim | None = None


class Forecast(NamedTuple):
    """Where a rival's ant may go, and by square the odds of a glass that is not yet in view."""

    paths: list[Path]
    obvious_shots: dict[int, float]
    #: Whether it has a glass, and may yet choose where to aim it.
    threatens: bool


def forecast(state: State, pavement: Pavement, rival: int, rng: Random) -> Forecast:
    """For a rival whose weapon is still to come."""
    steps, way = likely_steps(state, pavement, rival), route(state, rival)
    targets = [aim.square for aim in shots(state, pavement, rival)]
    riding = (1 - HABIT) / 2 + (0 if targets else HABIT)
    paths = []
    for step, odds in _shaken(steps, rng).items():
        rides = boosts(pavement, way, rival, step)
        paths.append(Path(odds * (1 - riding) if rides else odds, step))
        paths += (Path(odds * riding / len(rides), step, ride) for ride in rides)
    return Forecast(
        paths or [Path(1, None)],
        {square: HABIT / len(targets) for square in targets},
        threatens=state.arsenals[rival - 1][GLASS] > 0,
    )


def reading(state: State, pavement: Pavement, rival: int, rng: Random) -> Forecast:
    """For a rival that has set its open weapon down, or passed."""
    aim = next((aim for aim in state.aimed if aim.seat == rival), None)
    steps = betrayed_steps(state, pavement, aim) if aim else []
    odds = _shaken(steps or likely_steps(state, pavement, rival), rng)
    return Forecast([Path(odds[step], step) for step in odds] or [Path(1, None)], {}, False)


def betrayed_steps(state: State, pavement: Pavement, aim: Aim) -> list[int]:
    """The steps from which an open water would carry its thrower's ant onward."""
    if aim.weapon != WATER:
        return []
    costs, splash = route(state, aim.seat).costs, SPLASH[aim.square]
    return [
        step
        for step in likely_steps(state, pavement, aim.seat)
        if (landing := splash.get(step)) is not None and costs[landing] <= max(0, costs[step] - 1)
    ]


def _shaken(steps: list[int], rng: Random) -> dict[int, float]:
    weights = [rng.uniform(1 - _SHAKE, 1 + _SHAKE) for _ in steps]
    return {step: weight / sum(weights) for step, weight in zip(steps, weights, strict=True)}
