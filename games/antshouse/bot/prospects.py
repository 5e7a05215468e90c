"""Each seat's chance of winning from a state, as the hard level judges it."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp

from games.antshouse.bot.routes import BURN, route
from games.antshouse.bot.tactics import cost_left
from games.antshouse.state import CONE, GLASS, WATER, State

Chances = dict[int, float]

#: The rounds left for an ant that has won. Any other has more.
FINISHED = -100.0

# In rounds: the worth of a cone in stock, of a water beyond the step that it saves, the price of
# having to burn a cone, and of having no glass to do it with.
_CONE = 0.05
_WATER = 0.6
_BURNING = 2
_WALLED_OFF = 40
# In rounds, for each step still to go: ground already gained is surer than ground expected.
_STEP = 0.3
# How many squares a glass has to choose among, against an ant that walks or rides its water.
_WALKING_WAYS = 3
_RIDING_WAYS = 5
# An ant with only one shortest way can still step aside.
_FEWEST_WAYS = 2
# With open weapons, the odds that an ant with a cone wins on a corner without shielding it.
_UNSHIELDED = 0.8
# The lead, in rounds, that makes the odds of winning e times as good. It grows with the rounds
# that the race has to run, and on each leg with the first few glasses that could upset it.
_DOUBT = 0.4
_DOUBT_A_ROUND = 0.2
_UPSETS = 3
# Makes finishing sooner worth a little, even where the result is no longer in doubt.
_HASTE = 0.02


class Race:
    """The rounds that each ant would need from wherever it might be, given the stocks and cones."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._rivals = len(state.remaining) - 1
        self._ways = {seat: route(state, seat) for seat in state.remaining}
        spare = {
            seat: max(0, state.arsenals[seat - 1][GLASS] - cost_left(state, seat) // BURN)
            for seat in state.remaining
        }
        self._hostile = {seat: sum(spare.values()) - own for seat, own in spare.items()}
        legs = 2 if state.route == "return" else 1
        self._doubt = _DOUBT + legs * min(sum(spare.values()), _UPSETS)
        self._known: dict[tuple[int, int | None, bool, bool], float] = {}

    def rounds(
        self, seat: int, square: int | None, *, poured: bool = False, spent: bool = False
    ) -> float:
        """From a square or with no ant, with its own water `poured` or a rival's glass `spent`."""
        key = (seat, square, poured, spent)
        if key not in self._known:
            self._known[key] = self._rounds(*key)
        return self._known[key]

    def glass_worth(self, seat: int) -> float:
        """The rounds by which one glass in a rival's stock is expected to hold a seat up."""
        return self.rounds(seat, None) - self.rounds(seat, None, spent=True)

    def after_burning(self, seat: int, *, poured: bool = False) -> float:
        """For an ant that is burnt. It shares the good of that glass being gone with the rest."""
        relief = self.glass_worth(seat) / self._rivals
        return self.rounds(seat, None, poured=poured) - relief

    def chance(self, own: float, others: Sequence[float]) -> float:
        """A seat's share of the win, from the rounds that its own ant and the others still need."""
        soonest = min(own, *others)
        if soonest == FINISHED:
            return (own == FINISHED) / (1 + others.count(FINISHED))
        doubt = self._doubt + _DOUBT_A_ROUND * max(0, soonest)
        odds = [exp((soonest - left) / doubt) for left in (own, *others)]
        return (1 - _HASTE) * odds[0] / sum(odds) + _HASTE * exp(-own / 30)

    def _rounds(self, seat: int, square: int | None, poured: bool, spent: bool) -> float:
        way, stock = self._ways[seat], self._state.arsenals[seat - 1]
        if square is not None and not way.costs[square]:
            return FINISHED
        cones, steps = divmod(way.restart if square is None else way.costs[square], BURN)
        delay = _BURNING * cones + (_WALLED_OFF if cones > stock[GLASS] else 0)
        onward = [] if square is None else way.onward(square)
        ways = max(len(onward), _FEWEST_WAYS) if onward else _WALKING_WAYS
        waters, restart = stock[WATER] - poured, way.restart % BURN
        # A seat's glasses are taken to be shared out evenly among its rivals.
        glasses, part = divmod(max(0, self._hostile[seat] - spent), self._rivals)
        corner = self._corner_risk(seat)
        left = _race(steps, restart, glasses, waters, corner, ways)
        if part:
            more = _race(steps, restart, glasses + 1, waters, corner, ways)
            left += (more - left) * part / self._rivals
        return delay + left + _STEP * steps - _CONE * stock[CONE] - _WATER * waters

    def _corner_risk(self, seat: int) -> float | None:
        """The odds that a glass hits an ant as it wins on a corner, its only square to win on."""
        if self._state.start != "corners":
            return None
        if self._state.weapons_are_open and self._state.arsenals[seat - 1][CONE]:
            return _UNSHIELDED
        return 1


def chances(state: State) -> Chances:
    """By seat, about its share of the win: 0 only once it has lost, and 1 once it has won."""
    if state.phase == "over":
        sharing = state.winners or state.remaining
        return {seat: (seat in sharing) / len(sharing) for seat in state.remaining}
    race, ants = Race(state), dict(state.ants)
    rounds = {seat: race.rounds(seat, ants.get(seat)) for seat in state.remaining}
    return {
        seat: race.chance(own, [left for other, left in rounds.items() if other != seat])
        for seat, own in rounds.items()
    }


@lru_cache(maxsize=1 << 14)
def _race(
    steps: int,
    restart: int,
    glasses: int,
    waters: int,
    corner: float | None,
    ways: int = _WALKING_WAYS,
) -> float:
    """The rounds that an ant can expect to need, with its own waters and against hostile glasses.

    The ant rides its water, and the glass is used, just when that does its owner most good.
    """
    if steps <= 0:
        return 0.0

    def after(stride: int, waters: int, ways: int) -> float:
        unharmed = _race(steps - stride, restart, glasses, waters, corner)
        if not glasses:
            return unharmed
        burnt = _race(restart, restart, glasses - 1, waters, corner)
        hit = corner if corner is not None and stride >= steps else 1 / ways
        return max(unharmed, hit * burnt + (1 - hit) * unharmed)

    walking = after(1, waters, ways)
    if waters and (steps > 1 or corner is None):
        return 1 + min(walking, after(2, waters - 1, _RIDING_WAYS))
    return 1 + walking
