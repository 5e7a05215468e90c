"""The referee's view of a game: a public position, and the sealed moves kept apart from it."""

from collections.abc import Iterable
from typing import NamedTuple

from games.errors import NotAwaited
from games.phrases import Who, say
from games.position import Position, Turn


class Match(NamedTuple):
    """Takes moves one at a time, and hands them to the rules when the last is in.

    Each step returns the new match and the turns that it completed: none for a move that is
    only sealed, and two when a seat leaves and the others' moves are all in.
    """

    position: Position
    sealed: tuple[tuple[int, str], ...] = ()

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that still owe a move."""
        sealed = dict(self.sealed)
        return tuple(seat for seat in self.position.awaited if seat not in sealed)

    def submit(self, seat: int, text: str) -> "tuple[Match, tuple[Turn, ...]]":
        """Take one seat's move. Raises `UnreadableMove` or `IllegalMove`."""
        if seat in dict(self.sealed):
            raise NotAwaited(say("{who} has already sealed a move this turn", who=Who(seat)))
        move = self.position.check(seat, text)
        return Match(self.position, (*self.sealed, (seat, move)))._reveal()

    def unseal(self, seat: int) -> "Match":
        """Forget a seat's sealed move, if it has one."""
        return Match(self.position, tuple(pair for pair in self.sealed if pair[0] != seat))

    def leave(self, seats: Iterable[int]) -> "tuple[Match, tuple[Turn, ...]]":
        """Some seats leave. The others' sealed moves stand while their turn stays open."""
        departure = self.position.leave(seats)
        owing = departure.position.awaited if departure.stays_open else ()
        standing = tuple(pair for pair in self.sealed if pair[0] in owing)
        match, turns = Match(departure.position, standing)._reveal()
        return match, (departure, *turns)

    def _reveal(self) -> "tuple[Match, tuple[Turn, ...]]":
        if self.waiting or not self.sealed:
            return self, ()
        turn = self.position.play(dict(self.sealed))
        return Match(turn.position), (turn,)
