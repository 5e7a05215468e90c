"""The referee's view of a game: a public position, and the secret moves kept apart from it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.errors import NotAwaited
from games.phrases import Who, say
from games.position import Position, Turn


class Match(NamedTuple):
    """Takes moves one at a time, and hands them to the rules when the last is in.

    Each step returns the new match and the turns that it completed: none for a move that is
    only sealed, and two when a seat leaves and the others' moves are all in.

    `sealed` holds every move that is still secret: those `pending` in this turn, or else those
    `fixed` in an earlier one.
    """

    position: Position
    sealed: tuple[tuple[int, str], ...] = ()

    @property
    def pending(self) -> tuple[tuple[int, str], ...]:
        """The moves sealed in this turn, which can still be taken back."""
        return () if self.position.fixed_seats else self.sealed

    @property
    def fixed(self) -> tuple[tuple[int, str], ...]:
        """The moves of an earlier turn that have yet to be shown."""
        return self.sealed if self.position.fixed_seats else ()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that still owe a move."""
        pending = dict(self.pending)
        return tuple(seat for seat in self.position.awaited if seat not in pending)

    def fixed_move(self, seat: int) -> str | None:
        """What a seat has fixed, which it alone may know."""
        return dict(self.fixed).get(seat)

    def submit(self, seat: int, text: str) -> "tuple[Match, tuple[Turn, ...]]":
        """Take one seat's move. Raises `UnreadableMove` or `IllegalMove`."""
        if seat in dict(self.pending):
            raise NotAwaited(say("{who} has already sealed a move this turn", who=Who(seat)))
        move = self.position.check(seat, text)
        if self.position.fixed_seats:
            return self._after(self.position.play({seat: move}, self.fixed))
        return Match(self.position, (*self.sealed, (seat, move)))._play_if_whole()

    def unseal(self, seat: int) -> "Match":
        """Forget a seat's pending move, if it has one. A fixed move stands."""
        kept = tuple(pair for pair in self.pending if pair[0] != seat)
        return Match(self.position, self.fixed or kept)

    def leave(self, seats: Iterable[int], cause: str = "") -> "tuple[Match, tuple[Turn, ...]]":
        """Some seats leave. The others' sealed moves stand while their turn stays open."""
        departure = self.position.leave(seats, cause, self.fixed)
        if self.position.fixed_seats:
            return self._after(departure)
        owing = departure.position.awaited if departure.stays_open else ()
        kept = tuple(pair for pair in self.sealed if pair[0] in owing)
        match, turns = Match(departure.position, kept)._play_if_whole()
        return match, (departure, *turns)

    def draw(self) -> "tuple[Match, tuple[Turn, ...]]":
        """All remaining seats agree to a draw."""
        return self._after(self.position.draw(self.fixed))

    def abort(self) -> "tuple[Match, tuple[Turn, ...]]":
        """The game is called off, with no result."""
        return self._after(self.position.abort(self.fixed))

    def _play_if_whole(self) -> "tuple[Match, tuple[Turn, ...]]":
        if self.waiting or not self.sealed:
            return self, ()
        return self._after(self.position.play(dict(self.sealed)))

    def _after(self, turn: Turn) -> "tuple[Match, tuple[Turn, ...]]":
        return Match(turn.position, self.sealed if turn.position.fixed_seats else ()), (turn,)
