"""A baseline to measure bots against: it looks one move and one reply ahead, and no further.

It uses only the public rules of a game in which two seats take turns, so it shares no blind spot
with the bot that it measures.
"""

from collections.abc import Iterator
from math import inf
from random import Random
from typing import Any

from games.core import Game
from games.menus import Choice, Menu
from games.position import Position

__all__ = ["look_ahead"]

_WIN = 1_000_000


def look_ahead(position: Position, seat: int, rng: Random) -> str:
    """A move that leaves the best outcome, or else the best lead, after the worst reply."""
    game = position.game
    moves = list(position.menu(seat).moves())
    # Keeping the first of the best in a shuffled list breaks ties at random.
    rng.shuffle(moves)
    best, best_worth = moves[0], -inf
    seen = set()
    for move in moves:
        state, _ = game.resolve(position.state, {seat: move})
        if state not in seen:
            seen.add(state)
            if (worth := _after_reply(game, state, seat, best_worth)) > best_worth:
                best, best_worth = move, worth
    return best


def _after_reply(game: Game[Any], state: Any, seat: int, to_beat: float) -> float:
    """The worth left by the worst reply, or by the first that leaves no more than `to_beat`."""
    if game.outcome(state):
        return _worth(game, state, seat)
    (replier,) = game.awaited(state)
    worst = inf
    for reply in _captures_first(game.menu(state, replier)):
        worst = min(worst, _worth(game, game.resolve(state, {replier: reply})[0], seat))
        if worst <= to_beat:
            break
    return worst


def _worth(game: Game[Any], state: Any, seat: int) -> int:
    if outcome := game.outcome(state):
        return 0 if not outcome.winners else _WIN if seat in outcome.winners else -_WIN
    scores = game.scores(state)
    return 2 * scores[seat - 1] - sum(scores) if scores else 0


def _captures_first(menu: Menu) -> Iterator[str]:
    """Every move on a menu, led by one for each capture on offer, to find a bad reply early."""
    yield from _captures(menu, {})
    yield from menu.moves()


def _captures(menu: Menu, known: dict[Menu, list[str]]) -> list[str]:
    """The moves that take something, with one way each of ending the move after that."""
    if menu not in known:
        found = known[menu] = []
        for choice in menu.choices:
            endings = _captures(choice.then, known) if choice.then else []
            if not endings and _takes(choice):
                endings = [next(choice.then.moves()) if choice.then else ""]
            found += (choice.text + ending for ending in endings)
    return known[menu]


def _takes(choice: Choice) -> bool:
    return any(mark == "taken" for _, mark in choice.sketch.marks)
