"""What an order is worth to the hard level, over all that the rivals may do in the round."""

from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

from games.antshouse.bot.fates import Fate, Rival
from games.antshouse.bot.forecast import HABIT, betrayed_steps, forecast, reading
from games.antshouse.bot.hazards import Hazards
from games.antshouse.bot.prospects import FINISHED, Race
from games.antshouse.bot.routes import route
from games.antshouse.bot.tactics import finishes, is_past_half_way, with_cone
from games.antshouse.pavement import Pavement
from games.antshouse.round import arming_order
from games.antshouse.state import CONE, GLASS, WATER, Aim, Order, State

_Field = tuple[tuple[Fate, ...], ...]


class Weight(NamedTuple):
    """An order's chance of winning, where it leaves the ant, and what a glass there would cost."""

    worth: float
    landing: int | None
    stake: float = 0


class Scales:
    """Weighs one seat's orders in one position."""

    def __init__(self, state: State, seat: int, rng: Random) -> None:
        self._state, self._seat = state, seat
        self._pavement = pavement = Pavement(state)
        self._way, self._hazards = route(state, seat), Hazards.in_view(state)
        self._finishes = finishes(state, pavement, seat)
        asked = arming_order(state) if state.weapons_are_open else ()
        #: The rivals that will see our weapon before they choose theirs.
        self._later = asked[asked.index(seat) + 1 :] if seat in asked else ()
        self._forecasts = {}
        for rival in state.remaining:
            if rival != seat:
                has_armed = state.phase == "weapons" and rival not in self._later
                foresee = reading if has_armed else forecast
                self._forecasts[rival] = foresee(state, pavement, rival, rng)
        self._rivals = [
            Rival(state, rival, each.paths, later=rival in self._later)
            for rival, each in self._forecasts.items()
        ]
        self._race = Race(state)
        self._sequels: dict[Aim | None, tuple[Race, Hazards, _Field]] = {}
        self._chances: dict[tuple[_Field, float], float] = {}

    def weigh(self, order: Order) -> Weight:
        """The weight of a legal order."""
        seat, (step, aim) = self._seat, order
        race, hazards, field = self._sequel(aim)
        poured = aim is not None and aim.weapon == WATER
        if step is None:
            return Weight(self._chance(field, race.rounds(seat, None, poured=poured)), None)
        landing = hazards.landing(step, self._way)
        if aim == Aim(GLASS, seat, landing):
            return Weight(0, None)
        alive = self._chance(field, race.rounds(seat, landing, poured=poured))
        threats = self._threats(landing, aim)
        if not threats and landing not in hazards.glasses:
            return Weight(alive, landing)
        loss = alive - self._chance(field, race.after_burning(seat, poured=poured))
        risk = 1 if landing in hazards.glasses else self._risk(landing, aim, threats)
        return Weight(alive - risk * loss, landing, max(0, loss))

    def _sequel(self, aim: Aim | None) -> tuple[Race, Hazards, _Field]:
        """What follows from a weapon, whichever step goes with it."""
        if aim not in self._sequels:
            race = Race(with_cone(self._state, aim)) if aim and aim.weapon == CONE else self._race
            field = tuple(rival.fates(race, aim) for rival in self._rivals)
            self._sequels[aim] = race, self._hazards.plus(aim), field
        return self._sequels[aim]

    def _chance(self, field: _Field, own: float) -> float:
        """Our chance with `own` rounds to go, over every combination of the rivals' fates."""
        if (total := self._chances.get((field, own))) is None:
            total = 0.0
            for fates in product(*field):
                odds, rounds, prices = zip(*fates, strict=True)
                price = 0 if own == FINISHED else sum(prices)
                total += prod(odds) * self._race.chance(own + price, rounds)
            self._chances[field, own] = total
        return total

    def _threats(self, landing: int, aim: Aim | None) -> list[int]:
        """The rivals that may yet aim a glass at a square."""
        if landing in self._pavement.claimed:
            return []
        shut_out = self._later if aim and aim.square == landing else ()
        armed = (rival for rival, each in self._forecasts.items() if each.threatens)
        return [rival for rival in armed if rival not in shut_out]

    def _risk(self, landing: int, aim: Aim | None, threats: list[int]) -> float:
        """The odds that one of them burns our ant there."""
        blind = sighted = 1 / len(self._finishes) if landing in self._finishes else 0
        watched = self._later and is_past_half_way(self._state, self._seat)
        if watched and aim and (steps := betrayed_steps(self._state, self._pavement, aim)):
            sighted = 1 / len(steps)
        spared = 1.0
        for rival in threats:
            obvious = self._forecasts[rival].obvious_shots.get(landing, 0)
            spared *= 1 - obvious - (1 - HABIT) * (sighted if rival in self._later else blind)
        return 1 - spared
