"""Two computer players against each other, game after game. The caller keeps the time."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import Any

from games.bots import LEVELS, TimeUp, choose_move
from games.bots.lookahead import look_ahead
from games.core import Game
from games.errors import BadSetup
from games.phrases import say
from games.position import Position

__all__ = ["Budget", "Player", "duel", "levels", "player", "polls"]

#: Picks a move for an awaited seat.
Player = Callable[[Position, int, Random], str]
#: Called as a player starts to think, to give it a fresh allowance.
Budget = Callable[[], TimeUp]

_LOOKAHEAD = "lookahead"


def levels(game: Game[Any]) -> tuple[str, ...]:
    """The levels that can play a game: the bots, and a baseline where the seats take turns."""
    return (*LEVELS, _LOOKAHEAD) if game.alternating else LEVELS


def player(game: Game[Any], level: str, budget: Budget) -> Player:
    """A player at one of the game's `levels`. Raises `BadSetup`."""
    if level not in levels(game):
        raise BadSetup(say("A bot's level must be one of: {levels}", levels=levels(game)))
    if level == _LOOKAHEAD:
        return look_ahead
    return lambda position, seat, rng: choose_move(position, seat, level, rng, budget())


def polls(limit: int) -> Budget:
    """Time that is up once a bot has asked `limit` times: the same on every machine."""

    def budget() -> TimeUp:
        asked = count(1)
        return lambda: next(asked) > limit

    return budget


def duel(
    start: Position, players: tuple[Player, Player], games: int, seed: int = 0
) -> Iterator[int | None]:
    """Each game's winner as an index into `players`, or `None` for a draw.

    The players take every other seat, and swap after each game. A win that they share is a draw.
    """
    for number in range(games):
        sides = {seat: (seat - 1 + number) % 2 for seat in start.remaining}
        seated = {seat: players[side] for seat, side in sides.items()}
        winners = {sides[seat] for seat in _play_out(start, seated, Random(f"{seed}/{number}"))}
        yield winners.pop() if len(winners) == 1 else None


def _play_out(position: Position, seated: dict[int, Player], rng: Random) -> tuple[int, ...]:
    while (outcome := position.outcome) is None:
        moves = {seat: seated[seat](position, seat, rng) for seat in position.awaited}
        position = position.play(moves).position
    return outcome.winners
