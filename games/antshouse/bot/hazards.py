"""The cones, waters and glasses that are certain to meet an ant after its step."""

from typing import NamedTuple

from games.antshouse.bot.routes import Route
from games.antshouse.state import CONE, GLASS, GRID, WATER, Aim, State
from games.antshouse.water import SPLASH


class Hazards(NamedTuple):
    """The squares of each kind of weapon, in the order of `WEAPONS`."""

    cones: tuple[int, ...]
    waters: tuple[int, ...]
    glasses: tuple[int, ...]

    @staticmethod
    def in_view(state: State) -> "Hazards":
        """The cones on the board, and the open weapons set down so far."""
        hazards = Hazards(tuple(square for square, _ in state.cones), (), ())
        for aim in state.aimed:
            hazards = hazards.plus(aim)
        return hazards

    def plus(self, aim: Aim | None) -> "Hazards":
        """With one more weapon."""
        if aim is None:
            return self
        squares = list(self)
        squares[aim.weapon] += (aim.square,)
        return Hazards(squares[CONE], squares[WATER], squares[GLASS])

    def landing(self, step: int, way: Route) -> int:
        """Where the waters leave an ant. A direct hit is taken to set it back as far as it can."""
        for water in self.waters:
            if water == step:
                free = [square for square in GRID.beside[step] if square not in self.cones]
                step = max(free, key=way.costs.__getitem__, default=step)
            elif (away := SPLASH[water].get(step)) is not None and away not in self.cones:
                step = away
        return step
