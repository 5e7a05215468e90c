"""Where each seat's ant starts, and where it is going."""

from games.antshouse.state import GRID

_HOMES = {
    "sides": (range(8), range(56, 64), range(0, 64, 8), range(7, 64, 8)),
    "corners": tuple([GRID.squares[corner]] for corner in ("a1", "h8", "a8", "h1")),
}
_OPPOSITE = {1: 2, 2: 1, 3: 4, 4: 3}

#: By start and then by seat, the squares of its home and of its goal.
HOMES = {
    start: {seat: tuple(squares) for seat, squares in enumerate(homes, 1)}
    for start, homes in _HOMES.items()
}
GOALS = {start: {seat: homes[_OPPOSITE[seat]] for seat in homes} for start, homes in HOMES.items()}

#: The clockwise angle that brings each seat's side to the bottom, or its corner to bottom left.
FACING = {1: 0, 2: 180, 3: 270, 4: 90}
