"""Two computer players against each other, game after game. The caller keeps the time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from games.bots import TimeUp, choose_move, ladder
from games.bots.lookahead import look_ahead
from games.core import Game
from games.errors import BadSetup
from games.match import Match
from games.phrases import say
from games.position import Position

__all__ = ["Budget", "Player", "Reminded", "ask", "duel", "levels", "player", "polls"]

#: Picks a move for an awaited seat.
Player = Callable[[Position, int, Random], str]
#: Called as a player starts to think, to give it a fresh allowance.
Budget = Callable[[], TimeUp]

_LOOKAHEAD = "lookahead"


@dataclass(frozen=True)
class Reminded:
    """A `Player` that is also told the move that it has fixed, if it has one."""

    choose: Callable[[Position, int, Random, str | None], str]

    def __call__(self, position: Position, seat: int, rng: Random, fixed: str | None = None) -> str:
        return self.choose(position, seat, rng, fixed)


def ask(mover: Player, position: Position, seat: int, rng: Random, fixed: str | None) -> str:
    """A move from either kind of player."""
    if isinstance(mover, Reminded):
        return mover(position, seat, rng, fixed)
    return mover(position, seat, rng)


def levels(game: Game[Any]) -> tuple[str, ...]:
    """The levels that can play a game: the bots, and a baseline where the seats take turns."""
    bots = ("random", *ladder(game))
    return (*bots, _LOOKAHEAD) if game.alternating else bots


def player(game: Game[Any], level: str, budget: Budget) -> Player:
    """A player at one of the game's `levels`. Raises `BadSetup`."""
    if level not in levels(game):
        raise BadSetup(say("A bot's level must be one of: {levels}", levels=levels(game)))
    if level == _LOOKAHEAD:
        return look_ahead
    return Reminded(
        lambda position, seat, rng, fixed: choose_move(position, seat, level, rng, budget(), fixed)
    )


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


def _play_out(start: Position, seated: dict[int, Player], rng: Random) -> tuple[int, ...]:
    match = Match(start)
    while (outcome := match.position.outcome) is None:
        seat = match.waiting[0]
        move = ask(seated[seat], match.position, seat, rng, match.fixed_move(seat))
        match, _ = match.submit(seat, move)
    return outcome.winners
