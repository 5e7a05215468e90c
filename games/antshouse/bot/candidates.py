"""The few dozen orders, out of a thousand or more, that are worth searching."""

from games.antshouse.bot.routes import route
from games.antshouse.bot.tactics import boosts, burns, cost_left, likely_steps, rivals
from games.antshouse.course import HOMES
from games.antshouse.pavement import Pavement
from games.antshouse.state import CONE, GLASS, WATER, Aim, Order, State

_STEPS = 4
_RIVALS = 2
_ABOUT_TO_WIN = 2
# A cone on a corner can shut a seat out for good, which makes for a long and dreary draw.
_CORNERS = {square for home in HOMES["corners"].values() for square in home}


def candidates(state: State, seat: int) -> list[Order]:
    """Legal orders for a seat: its better steps, each with every weapon that has a point."""
    pavement, way = Pavement(state), route(state, seat)
    attacks = [
        aim
        for rival in rivals(state, seat)[:_RIVALS]
        for aim in _attacks(state, pavement, seat, rival)
        if pavement.may_aim(aim)
    ]
    steps: list[int | None] = [*sorted(pavement.steps(seat), key=way.costs.__getitem__)[:_STEPS]]
    steps = steps or [None]
    orders = [Order(step, aim) for step in steps for aim in burns(state, pavement, seat, step)]
    # A cone that stops a rival too would always look better burnt next round, so don't offer that.
    if orders and all(cost_left(state, rival) > _ABOUT_TO_WIN for rival in rivals(state, seat)):
        return orders
    for step in steps:
        rides = () if step is None else boosts(pavement, way, seat, step)
        orders += (Order(step, aim) for aim in (None, *rides, *attacks))
    return list(dict.fromkeys(orders))


def _attacks(state: State, pavement: Pavement, seat: int, rival: int) -> list[Aim]:
    way = route(state, rival)
    steps = likely_steps(state, pavement, rival)
    landings = [at for step in steps for at in boosts(pavement, way, rival, step).values()]
    # The square ahead that the most of its steps lead to is where water or a cone hinders most.
    ahead = [square for step in steps for square in way.onward[step]]
    crossing = [max(ahead, key=ahead.count)] if ahead else []
    finishing = [step for step in steps if not way.costs[step]]
    return [
        *(Aim(GLASS, seat, square) for square in (*steps, *landings)),
        *(Aim(WATER, seat, square) for square in (*crossing, *finishing)),
        *(Aim(CONE, seat, square) for square in crossing if square not in _CORNERS),
    ]
