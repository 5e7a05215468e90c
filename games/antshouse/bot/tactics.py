"""Uses of a weapon that make sense. The levels differ in how they choose among them."""

from collections.abc import Iterable

from games.antshouse.bot.routes import BURN, Route, best_steps, route
from games.antshouse.course import HOMES
from games.antshouse.pavement import Pavement
from games.antshouse.round import Round
from games.antshouse.state import GLASS, GRID, WATER, Aim, State
from games.antshouse.water import SPLASH
from games.antshouse.weapons import drop_cone


def cost_left(state: State, seat: int) -> int:
    """The cost of a seat's cheapest way to the finish."""
    way, square = route(state, seat), dict(state.ants).get(seat)
    return way.restart if square is None else way.costs[square]


def is_past_half_way(state: State, seat: int) -> bool:
    """Whether a seat's ant has at most half as far to go as a new one would."""
    return 2 * cost_left(state, seat) <= route(state, seat).restart


def rivals(state: State, seat: int) -> list[int]:
    """The other seats that have an ant, the nearest to winning first."""
    others = (other for other, _ in state.ants if other != seat)
    return sorted(others, key=lambda other: cost_left(state, other))


def likely_steps(state: State, pavement: Pavement, seat: int) -> list[int]:
    """Where a seat's ant steps if it is in a hurry."""
    return best_steps(route(state, seat), pavement.steps(seat))


def escapes(pavement: Pavement, seat: int, step: int) -> dict[Aim, int]:
    """Waters that would wash a seat's own ant off `step`, and where each leaves it."""
    return _washes(pavement, seat, step, GRID.beside[step])


def boosts(pavement: Pavement, way: Route, seat: int, step: int) -> dict[Aim, int]:
    """Those that wash it onward. On the finishing line that is along it, which dodges a glass."""
    landings = way.onward(step) or [at for at in GRID.beside[step] if not way.costs[at]]
    return _washes(pavement, seat, step, landings)


def finishes(state: State, pavement: Pavement, seat: int) -> list[int]:
    """The squares on which a seat's ant could win this round, on foot or by its own water."""
    way, steps = route(state, seat), likely_steps(state, pavement, seat)
    landings = (at for step in steps for at in (step, *boosts(pavement, way, seat, step).values()))
    return sorted({at for at in landings if not way.costs[at]})


def burns(state: State, pavement: Pavement, seat: int, step: int | None) -> list[Aim]:
    """Glasses for a cone that would stop a seat next round. Burnt sooner, it could come back."""
    way = route(state, seat)
    ahead: Iterable[int]
    if step is None:
        ahead = HOMES[state.start][seat] if way.restart >= BURN else ()
    else:
        ahead = way.onward(step) if step in likely_steps(state, pavement, seat) else ()
    aims = (Aim(GLASS, seat, square) for square in ahead if square in pavement.cones)
    return [aim for aim in aims if pavement.may_aim(aim)]


def with_cone(state: State, cone: Aim) -> State:
    """The state once a cone has landed, and before anything else has happened."""
    play = Round(state, quiet=True)
    drop_cone(play.pavement, cone)
    return play.state()


def _washes(pavement: Pavement, seat: int, step: int, landings: Iterable[int]) -> dict[Aim, int]:
    if not pavement.arsenals[seat - 1][WATER]:
        return {}
    found = {}
    for landing in landings:
        # Water washes an ant to one side of it when it lands on the other.
        behind = SPLASH[landing][step]
        if behind is not None and landing not in pavement.cones:
            found[Aim(WATER, seat, behind)] = landing
    return {aim: landing for aim, landing in found.items() if pavement.may_aim(aim)}
