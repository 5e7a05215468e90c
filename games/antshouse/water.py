"""How far water reaches."""

from games.antshouse.pavement import Pavement
from games.antshouse.state import GRID
from games.grid import DIRECTIONS

#: By the square that water lands on: for each square beside it, the next one straight away from
#: it, or `None` past the edge.
SPLASH: tuple[dict[int, int | None], ...] = tuple(
    {
        beside: GRID.step(beside, way)
        for way in DIRECTIONS
        if (beside := GRID.step(square, way)) is not None
    }
    for square in range(len(GRID.names))
)


def waters_conflict(pavement: Pavement, one: int, other: int) -> bool:
    """Whether the water on either square could change what the other does."""
    wake, other_wake = _wake(pavement, one), _wake(pavement, other)
    return not (
        wake.isdisjoint((*other_wake, other, *GRID.beside[other]))
        and other_wake.isdisjoint((one, *GRID.beside[one]))
    )


def _wake(pavement: Pavement, square: int) -> set[int]:
    """The squares of the ants that water reaches, and all that it could send them to."""
    wake: set[int] = set()
    for ant in pavement.ants.values():
        if ant == square:
            wake.update((ant, *GRID.beside[ant]))
        elif ant in SPLASH[square]:
            wake.add(ant)
            if (away := SPLASH[square][ant]) is not None:
                wake.add(away)
    return wake
