"""Uses of a weapon that make sense. The levels differ in how they choose among them."""

from games.antshouse.bot.routes import BURN, Route, best_steps, route
from games.antshouse.course import HOMES
from games.antshouse.pavement import Pavement
from games.antshouse.state import GLASS, GRID, WATER, Aim, State
from games.antshouse.water import SPLASH


def cost_left(state: State, seat: int) -> int:
    """The cost of a seat's cheapest way to the finish."""
    way, square = route(state, seat), dict(state.ants).get(seat)
    return way.restart if square is None else way.costs[square]


def rivals(state: State, seat: int) -> list[int]:
    """The other seats that have an ant, the nearest to winning first."""
    others = (other for other, _ in state.ants if other != seat)
    return sorted(others, key=lambda other: cost_left(state, other))


def likely_steps(state: State, pavement: Pavement, seat: int) -> list[int]:
    """Where a seat's ant steps if it is in a hurry."""
    return best_steps(route(state, seat), pavement.steps(seat))


def boosts(pavement: Pavement, way: Route, seat: int, step: int) -> dict[Aim, int]:
    """Waters that would wash a seat's own ant onward from `step`, and where each leaves it.

    On the finishing line that means along it, which dodges a glass.
    """
    found = {}
    for landing in way.onward[step] or [at for at in GRID.beside[step] if not way.costs[at]]:
        # Water washes an ant to one side of it when it lands on the other.
        behind = SPLASH[landing][step]
        if behind is not None and landing not in pavement.cones:
            found[Aim(WATER, seat, behind)] = landing
    return {aim: landing for aim, landing in found.items() if pavement.may_aim(aim)}


def burns(state: State, pavement: Pavement, seat: int, step: int | None) -> list[Aim]:
    """Glasses for a cone that would stop a seat next round. Burnt sooner, it could come back."""
    way = route(state, seat)
    if step is None:
        ahead = HOMES[state.start][seat] if way.restart >= BURN else ()
    else:
        ahead = way.onward[step] if step in likely_steps(state, pavement, seat) else ()
    aims = (Aim(GLASS, seat, square) for square in ahead if square in pavement.cones)
    return [aim for aim in aims if pavement.may_aim(aim)]
