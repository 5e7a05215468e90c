"""Square boards. A square is its index, counted along the ranks from `a1`."""

from string import ascii_lowercase

Direction = tuple[int, int]

DIRECTIONS: tuple[Direction, ...] = tuple(
    (east, north) for east in (-1, 0, 1) for north in (-1, 0, 1) if east or north
)


class Grid:
    """The names and neighbours of the squares of a board.

    >>> grid = Grid(6)
    >>> [grid.names[square] for square in grid.beside[grid.squares["a1"]]]
    ['a2', 'b1', 'b2']
    """

    def __init__(self, size: int) -> None:
        self.size = size
        self.names = tuple(
            f"{file}{rank + 1}" for rank in range(size) for file in ascii_lowercase[:size]
        )
        self.squares = {name: square for square, name in enumerate(self.names)}
        self.beside = tuple(
            tuple(to for way in DIRECTIONS if (to := self.step(square, way)) is not None)
            for square in range(size * size)
        )

    def step(self, square: int, direction: Direction) -> int | None:
        """The next square in a direction, or `None` past the edge."""
        rank, file = divmod(square, self.size)
        file, rank = file + direction[0], rank + direction[1]
        return rank * self.size + file if 0 <= file < self.size and 0 <= rank < self.size else None

    def distance(self, one: int, other: int) -> int:
        """The fewest steps between two squares, diagonals included."""
        ranks, files = zip(divmod(one, self.size), divmod(other, self.size), strict=True)
        return max(abs(ranks[0] - ranks[1]), abs(files[0] - files[1]))

    def block(self, corner: str, size: int) -> tuple[str, ...]:
        """The names in a square block with this bottom left corner, in rows from its top left."""
        first = self.squares[corner]
        return tuple(
            self.names[first + rank * self.size + file]
            for rank in reversed(range(size))
            for file in range(size)
        )
