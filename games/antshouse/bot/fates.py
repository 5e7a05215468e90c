"""How a rival's ant may end the round, given the forecast and a weapon of the hard level's.

Playing each case out by the rules would take far longer. So each ant is followed on its own,
through the waters and glasses that may reach it, and collisions are left out. So are
the glasses that other rivals might aim at it: hard never leaves it to them to stop a winner.
"""

from typing import NamedTuple

from games.antshouse.bot.forecast import Path
from games.antshouse.bot.hazards import Hazards
from games.antshouse.bot.prospects import FINISHED, Race
from games.antshouse.bot.routes import route
from games.antshouse.bot.tactics import escapes
from games.antshouse.pavement import Pavement
from games.antshouse.state import CONE, GLASS, GRID, Aim, State


class Fate(NamedTuple):
    """One ending: its odds, the rounds that the ant then needs, and what it cost hard in rounds."""

    odds: float
    rounds: float
    price: float = 0


class Rival:
    """One rival's ant. `later` says whether it will see hard's weapon before choosing its own."""

    def __init__(self, state: State, seat: int, paths: list[Path], *, later: bool) -> None:
        self._seat, self._paths, self._later = seat, paths, later
        self._way, self._pavement = route(state, seat), Pavement(state)
        self._hazards = Hazards.in_view(state)
        self._is_alone = len(state.remaining) == 2
        steps = {path.step for path in self._paths if path.step is not None}
        self._reach = steps.union(*(GRID.beside[step] for step in steps))
        self._known: dict[Aim | None, tuple[Fate, ...]] = {}

    def fates(self, race: Race, aim: Aim | None) -> tuple[Fate, ...]:
        """It wins, runs on from some average place, or is burnt by `aim` or a glass in view."""
        if aim and aim.weapon != CONE and aim.square not in self._reach:
            aim = None
        if aim not in self._known:
            self._known[aim] = tuple(fate for fate in self._fates(race, aim) if fate.odds)
        return self._known[aim]

    def _fates(self, race: Race, aim: Aim | None) -> list[Fate]:
        seat, hazards = self._seat, self._hazards.plus(aim)
        shot = burnt = won = running = rounds_run = 0.0
        for path in self._paths:
            landing, poured = self._follow(path, hazards)
            if aim and aim.weapon == GLASS and aim.square == landing:
                shot += path.odds
            elif landing in hazards.glasses:
                burnt += path.odds
            elif (rounds := race.rounds(seat, landing, poured=poured)) == FINISHED:
                won += path.odds
            else:
                running += path.odds
                rounds_run += path.odds * rounds
        fates = [Fate(won, FINISHED), Fate(running, rounds_run / (running or 1))]
        if burnt:
            fates.append(Fate(burnt, race.after_burning(seat)))
        if shot and self._is_alone:
            fates.append(Fate(shot, race.rounds(seat, None, spent=True)))
        elif shot:
            # The glass might have held up any rival, so it is lost against them all.
            fates.append(Fate(shot, race.rounds(seat, None), race.glass_worth(seat)))
        return fates

    def _follow(self, path: Path, hazards: Hazards) -> tuple[int | None, bool]:
        """Where the ant ends up, and whether it has poured a water to get there."""
        if path.step is None:
            return None, False
        landing = hazards.plus(path.ride).landing(path.step, self._way)
        if not self._later or landing not in hazards.glasses:
            return landing, path.ride is not None
        # It will see that glass before it chooses its own weapon.
        ends = [
            (hazards.plus(ride).landing(path.step, self._way), ride is not None)
            for ride in (None, *escapes(self._pavement, self._seat, path.step))
            if ride is None or ride.square not in hazards.glasses
        ]
        return min(ends, key=lambda end: (end[0] in hazards.glasses, self._way.costs[end[0]]))
