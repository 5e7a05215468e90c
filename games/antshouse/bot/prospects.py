"""Each seat's chance of winning from a state, as the hard level judges it."""

from functools import lru_cache
from math import exp

from games.antshouse.bot.routes import BURN, route
from games.antshouse.state import CONE, GLASS, WATER, State

Chances = dict[int, float]

# In rounds: the worth of a cone in stock, the price of having to burn one, and of having no
# glass to do it with.
_CONE = 0.05
_BURNING = 2
_WALLED_OFF = 40
# Sets the nearer of two ants ahead, where a spare water would let both finish in the same round.
_STEP = 0.05
# How many squares a glass has to choose among, against an ant that walks or rides its water.
_WALKING_WAYS = 3
_RIDING_WAYS = 5
# Makes finishing sooner worth a little, even where the result is no longer in doubt.
_HASTE = 0.02


def chances(state: State) -> Chances:
    """By seat, about its share of the win: 0 only once it has lost, and 1 once it has won."""
    if state.phase == "over":
        sharing = state.winners or state.remaining
        return {seat: (seat in sharing) / len(sharing) for seat in state.remaining}
    rounds = _rounds_left(state)
    soonest = min(rounds.values())
    # The longer the race has to run, the less a lead of one round means.
    doubt = 0.4 + 0.2 * soonest
    odds = {seat: exp((soonest - left) / doubt) for seat, left in rounds.items()}
    total = sum(odds.values())
    return {
        seat: (1 - _HASTE) * odds[seat] / total + _HASTE * exp(-left / 30)
        for seat, left in rounds.items()
    }


def _rounds_left(state: State) -> dict[int, float]:
    ants = dict(state.ants)
    races, spare = {}, {}
    for seat in state.remaining:
        way, square = route(state, seat), ants.get(seat)
        cones, steps = divmod(way.restart if square is None else way.costs[square], BURN)
        glasses = state.arsenals[seat - 1][GLASS] - cones
        delay: float = _BURNING * cones + (_WALLED_OFF if glasses < 0 else 0)
        delay -= _CONE * state.arsenals[seat - 1][CONE]
        ways = _WALKING_WAYS if square is None else len(way.onward[square]) or 1
        races[seat] = (delay, steps, way.restart % BURN, ways)
        spare[seat] = max(glasses, 0)

    rounds = {}
    to_corner, all_spare = state.start == "corners", sum(spare.values())
    for seat, (delay, steps, restart, ways) in races.items():
        # A seat's glasses are taken to be shared out evenly among its rivals.
        glasses, part = divmod(all_spare - spare[seat], len(races) - 1)
        waters = state.arsenals[seat - 1][WATER]
        left = _race(steps, restart, glasses, waters, to_corner, ways)
        if part:
            more = _race(steps, restart, glasses + 1, waters, to_corner, ways)
            left += (more - left) * part / (len(races) - 1)
        rounds[seat] = delay + left + _STEP * steps
    return rounds


@lru_cache(maxsize=1 << 14)
def _race(
    steps: int, restart: int, glasses: int, waters: int, to_corner: bool, ways: int = _WALKING_WAYS
) -> float:
    """The rounds that an ant can expect to need, with its own waters and against hostile glasses.

    The ant rides its water, and the glass is used, just when that does its owner most good.
    """
    if steps <= 0:
        return 0.0

    def after(stride: int, waters: int, ways: int) -> float:
        unharmed = _race(steps - stride, restart, glasses, waters, to_corner)
        if not glasses:
            return unharmed
        burnt = _race(restart, restart, glasses - 1, waters, to_corner)
        hit = 1 if to_corner and stride >= steps else 1 / ways
        return max(unharmed, hit * burnt + (1 - hit) * unharmed)

    walking = after(1, waters, ways)
    if waters and (steps > 1 or not to_corner):
        return 1 + min(walking, after(2, waters - 1, _RIDING_WAYS))
    return 1 + walking
