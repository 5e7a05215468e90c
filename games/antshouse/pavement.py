"""The pieces of a state, laid out to be looked up and moved about."""

from collections.abc import Callable, Iterable
from typing import Concatenate, ParamSpec

from games.antshouse.state import GLASS, GRID, Aim, State
from games.core import Event

Details = ParamSpec("Details")


class Pavement:
    """A working copy of a state's pieces, which keeps the `events` that befall them."""

    __slots__ = ("ants", "arsenals", "claimed", "cones", "events", "laden", "quiet")

    def __init__(self, state: State, *, quiet: bool = False) -> None:
        self.ants = dict(state.ants)
        self.laden = state.laden
        self.cones = dict(state.cones)
        self.arsenals = state.arsenals
        #: The squares on which open weapons have been set down this round.
        self.claimed = [aim.square for aim in state.aimed] if state.phase == "weapons" else []
        self.events: list[Event] = []
        self.quiet = quiet

    def tell(
        self,
        event: Callable[Concatenate["Pavement", Details], Event],
        *details: Details.args,
        **named: Details.kwargs,
    ) -> None:
        """Put what has just happened into words, unless a bot is only trying a round out."""
        if not self.quiet:
            self.events.append(event(self, *details, **named))

    def seats_on(self, square: int) -> tuple[int, ...]:
        """The seats whose ants stand on a square, in order."""
        return tuple(sorted(seat for seat, at in self.ants.items() if at == square))

    def is_free(self, square: int) -> bool:
        """Whether a square holds no ant and no cone."""
        return square not in self.cones and square not in self.ants.values()

    def free(self, squares: Iterable[int]) -> list[int]:
        """Those of `squares` that are free."""
        return [square for square in squares if self.is_free(square)]

    def steps(self, seat: int) -> list[int]:
        """The squares to which a seat's ant may step."""
        if seat not in self.ants:
            return []
        return [square for square in GRID.beside[self.ants[seat]] if square not in self.cones]

    def may_aim(self, aim: Aim) -> bool:
        """Whether a seat has that weapon, and may aim it at that square."""
        weapon, seat, square = aim
        return (
            self.arsenals[seat - 1][weapon] > 0
            and square != self.ants.get(seat)
            and square not in self.claimed
            and (weapon == GLASS or square not in self.cones)
        )

    def collision(self) -> int | None:
        """The square shared by several ants that has the lowest seat on it, if any."""
        squares = list(self.ants.values())
        if len(set(squares)) == len(squares):
            return None
        return next(at for _, at in sorted(self.ants.items()) if squares.count(at) > 1)

    def displaced(self, pusher: int) -> list[int]:
        """The seats that the winner of a collision has yet to push off its square, in order."""
        return [seat for seat in self.seats_on(self.ants[pusher]) if seat != pusher]

    def move(self, seat: int, to: int) -> int:
        """Move an ant, and return the square that it left."""
        origin, self.ants[seat] = self.ants[seat], to
        return origin

    def remove(self, seat: int) -> int:
        """Take an ant off with its load, and return the square that it stood on."""
        self.laden -= {seat}
        return self.ants.pop(seat)

    def restock(self, seat: int, weapon: int, change: int) -> None:
        """Add to a seat's stock of one weapon, or take from it."""
        counts = list(self.arsenals[seat - 1])
        counts[weapon] += change
        cones, waters, glasses = counts
        self.arsenals = (
            *self.arsenals[: seat - 1],
            (cones, waters, glasses),
            *self.arsenals[seat:],
        )
