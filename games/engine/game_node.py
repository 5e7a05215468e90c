"""The engine's public node. It is never compiled, so that plain Python can subclass it."""

from collections.abc import Iterable
from typing import Generic

from games.core import Game, State


class GameNode(Generic[State]):
    """A `state` of a game in which two seats move in turn, as the `seat` to move sees it.

    As it is, it plays by the game's own rules. Override a method to make it wiser or quicker.
    """

    def __init__(self, game: Game[State], state: State, seat: int) -> None:
        self.game, self.state, self.seat = game, state, seat

    def moves(self) -> Iterable[str]:
        """Every legal move, in canonical spelling."""
        return self.game.menu(self.state, self.seat).moves()

    def after(self, move: str) -> State:
        """The state that a move leads to."""
        return self.game.resolve(self.state, {self.seat: move})[0]

    def lead(self) -> float:
        """The mover's points less the opponent's. The engine counts up to 20 either way."""
        scores = self.game.scores(self.state)
        return 2 * scores[self.seat - 1] - sum(scores) if scores else 0

    def prospects(self) -> float:
        """A guess at what the board promises the mover beyond the lead, up to 9 either way."""
        return 0

    def turns_left(self) -> int | None:
        """The game is surely over after so many turns. With that, the engine can solve it."""
        return None
