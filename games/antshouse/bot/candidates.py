"""The few dozen orders, out of a thousand or more, that are worth weighing."""

from games.antshouse.bot.hazards import Hazards
from games.antshouse.bot.routes import BURN, route
from games.antshouse.bot.tactics import (
    boosts,
    burns,
    cost_left,
    escapes,
    finishes,
    likely_steps,
    rivals,
    with_cone,
)
from games.antshouse.pavement import Pavement
from games.antshouse.state import CONE, GLASS, WATER, Aim, Order, State

_RIVALS = 2


def better_steps(state: State, seat: int, slack: int) -> list[int | None]:
    """The steps that lose at most `slack` rounds, the shortest way first."""
    costs = route(state, seat).costs
    steps = sorted(Pavement(state).steps(seat), key=costs.__getitem__)
    return [step for step in steps if costs[step] <= costs[steps[0]] + slack] or [None]


def candidates(state: State, seat: int, steps: list[int | None]) -> list[Order]:
    """Legal orders for a seat: each of `steps`, with every weapon that has a point."""
    pavement, ranked = Pavement(state), rivals(state, seat)
    winning = [rival for rival in ranked if finishes(state, pavement, rival)]
    attacks = [
        aim
        for rival in dict.fromkeys((*winning, *ranked[:_RIVALS]))
        for aim in _attacks(state, pavement, seat, rival)
        if pavement.may_aim(aim) and not (aim.weapon == CONE and _walls_off(state, aim))
    ]
    orders = [Order(step, aim) for step in steps for aim in burns(state, pavement, seat, step)]
    # A cone that stops a rival too would always look better burnt next round, so don't offer that.
    if orders and not (winning and attacks):
        return orders
    orders = []
    for step in steps:
        own = [] if step is None else _for_own_ant(state, pavement, seat, step)
        orders += (Order(step, aim) for aim in (None, *own, *attacks))
    return list(dict.fromkeys(orders))


def _for_own_ant(state: State, pavement: Pavement, seat: int, step: int) -> list[Aim]:
    way = route(state, seat)
    # On the goal or the finish, a wash along it will do. Weapons in view may call for any at all.
    furthest = way.costs[step] - bool(way.onward(step))
    aims = [
        aim
        for aim, landing in escapes(pavement, seat, step).items()
        if state.aimed or way.costs[landing] <= furthest
    ]
    # No glass may be set down where an open cone already is, so a cone can shield a winning step.
    shield = Aim(CONE, seat, step)
    if state.weapons_are_open and not way.costs[step] and pavement.may_aim(shield):
        aims.append(shield)
    return aims


def _attacks(state: State, pavement: Pavement, seat: int, rival: int) -> list[Aim]:
    way = route(state, rival)
    steps = likely_steps(state, pavement, rival)
    landings = [at for step in steps for at in boosts(pavement, way, rival, step).values()]
    landings += (Hazards.in_view(state).landing(step, way) for step in steps)
    # The square ahead that the most of its steps lead to is where water hinders most.
    ahead = [square for step in steps for square in way.onward(step)]
    crossing = [max(ahead, key=ahead.count)] if ahead else []
    finishing = [step for step in steps if not way.costs[step]]
    return [
        *(Aim(GLASS, seat, square) for square in dict.fromkeys((*steps, *landings))),
        *(Aim(WATER, seat, square) for square in (*crossing, *finishing)),
        *(Aim(CONE, seat, square) for square in crossing if len(set(ahead)) == 1),
    ]


def _walls_off(state: State, cone: Aim) -> bool:
    """Whether a cone leaves some seat no way round. That makes for a long and dreary draw."""
    after = with_cone(state, cone)
    return any(
        cost_left(after, seat) // BURN > cost_left(state, seat) // BURN
        or route(after, seat).restart // BURN > route(state, seat).restart // BURN
        for seat in state.remaining
    )
