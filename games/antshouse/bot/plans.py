"""The hard level: it weighs its orders against a forecast, and draws one of the best."""

from random import Random

from games.antshouse.bot.candidates import better_steps, candidates
from games.antshouse.bot.scales import Scales, Weight
from games.antshouse.state import Aim, Order, State
from games.core import TimeUp

_ORDERS_A_POLL = 32
# How much of its stake an ant is taken to lose by always ending up on the same square.
_WARINESS = 0.3
# Ants that wait for each other to go first would wait for ever. So hard steps aside less and less
# often, and from this round on never.
_PATIENCE = 60

_Weighed = list[tuple[Order, Weight]]


def hard_order(state: State, seat: int, rng: Random, time_up: TimeUp) -> Order:
    """Whatever is predictable gets burnt, so the more is at stake, the more squares it mixes."""
    is_patient = rng.random() > state.round / _PATIENCE
    steps = better_steps(state, seat, slack=1 if is_patient else 0)
    by_landing: dict[int | None, tuple[Order, Weight]] = {}
    for order, weight in _best_first(state, seat, steps, rng, time_up):
        by_landing.setdefault(weight.landing, (order, weight))
    choices = list(by_landing.values())
    best, stake = choices[0][0], choices[0][1].stake
    if not stake:
        return best
    odds = _mix([weight.worth for _, weight in choices], _WARINESS * stake)
    return rng.choices([order for order, _ in choices], odds)[0]


def hard_aim(state: State, seat: int, step: int | None, rng: Random, time_up: TimeUp) -> Aim | None:
    """The best open weapon to go with a step that is already fixed."""
    (order, _), *_ = _best_first(state, seat, [step], rng, time_up)
    return order.aim


def _best_first(
    state: State, seat: int, steps: list[int | None], rng: Random, time_up: TimeUp
) -> _Weighed:
    scales, weighed = Scales(state, seat, rng), []
    for number, order in enumerate(candidates(state, seat, steps)):
        weighed.append((order, scales.weigh(order)))
        if number % _ORDERS_A_POLL == 0 and time_up():
            break
    rng.shuffle(weighed)
    return sorted(weighed, key=lambda each: (-round(each[1].worth, 9), each[0].aim is not None))


def _mix(worths: list[float], spread: float) -> list[float]:
    """By how much each of `worths`, best first, clears a bar set so that these add up to `spread`.

    These are the best odds against a glass that is aimed at each square as often as we go there.
    """
    bar = max((sum(worths[:best]) - spread) / best for best in range(1, len(worths) + 1))
    return [max(0, worth - bar) for worth in worths]
