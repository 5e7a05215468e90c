"""What the engine can prove of a position. It counts pips alone, so no tuning changes a proof."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial
from math import inf
from typing import NamedTuple

from games import Position
from games.bots import Limit, TimeUp, analyse, rank_moves
from icehouse.puzzles.puzzle import Sequel, Solution, lead, play

#: Each good move before the last needs a proof of its own, and many would make a dull puzzle.
_MOST_BRANCHES = 6
#: At most one legal move in so many may be good, or a guess would do.
_LEAST_ODDS = 12
_MOST_REPLIES = 16
#: A clear choice is measured in a few times the nodes that its best move took to find.
_EFFORT = 10
_MOST_NODES = 500_000
#: The engine tells a forced win as a lead of nearly 30 pips.
WON = 29
#: Asked for the moves within so many pips of a win, it searches on for the slower wins too.
EVERY_WIN = 11
#: A mistake makes a puzzle if it lost so many pips, and at most one move in so many is the best.
CLEAR_LOSS = 2
_LEAST_OWN_ODDS = 4
_OWN_DEPTHS = range(2, 6)


class Standard(NamedTuple):
    """In a search of `depth` turns, good first moves must beat all others by `margin` pips."""

    margin: int
    depth: int


class Correction(NamedTuple):
    """Every move that is the best in a search of `depth` turns."""

    solution: list[str]
    depth: int


class _Worth(NamedTuple):
    """The lead that the mover can force, and what it took to find that out."""

    score: float
    depth: int = 0
    nodes: int = 0
    #: Whether some of that lead is still to be gained after the best move and its reply.
    has_more: bool = False


#: The equally good moves of a position, each with the best reply unless it ends the game.
_Choice = dict[str, str | None]


class Prover:
    """Remembers its searches, since lines of several lengths are tried from one position."""

    def __init__(self, standard: Standard) -> None:
        self._margin = standard.margin
        self._worth = cache(partial(_worth, depth=standard.depth))
        # Two turns on, the same search has two turns less to go.
        self._worth_later = cache(partial(_worth, depth=max(standard.depth - 2, 1)))
        self._choice = cache(partial(self._clear_choice, depth=standard.depth))

    def solution(self, position: Position, length: int) -> Solution | None:
        """A line of exactly `length` moves that ends in a capture and gains the margin, if any."""
        goal = lead(position, position.awaited[0]) + self._margin
        return self._solution(position, length, goal, self._margin)

    def _solution(self, position: Position, length: int, goal: int, margin: int) -> Solution | None:
        # Finding the best move is far cheaper than measuring its rivals, and most fail here.
        worth = self._worth(position)
        if worth.score < goal or (length > 1 and not worth.has_more):
            return None
        if not (choice := self._choice(position, margin)):
            return None
        if length == 1:
            pays = all(_pays(position, move, goal) for move in choice)
            return dict.fromkeys(choice) if pays else None
        if len(choice) > _MOST_BRANCHES:
            return None
        solution = {}
        for move, best in choice.items():
            for reply, after in self._defences(position, move, best) if best else ():
                if rest := self._solution(after, length - 1, goal, margin=0):
                    solution[move] = Sequel(reply, rest)
                    break
            else:
                return None
        return solution

    def _defences(self, position: Position, move: str, best: str) -> Iterator[tuple[str, Position]]:
        """The best reply, and then those like it that are as good."""
        score, moved = self._worth(position).score, play(position, move).position
        for reply in get_close_matches(best, _legal(moved), _MOST_REPLIES):
            after = play(moved, reply).position
            if reply == best or self._worth_later(after).score <= score:
                yield reply, after

    def _clear_choice(self, position: Position, margin: int, depth: int) -> _Choice:
        """The best moves, if they are few and no other comes within less than `margin` of them."""
        worth, legal = self._worth(position), len(_legal(position))
        within, needed = max(margin - 0.5, 0), worth.depth
        nodes = _EFFORT * (worth.nodes + 4 * legal)
        if margin and worth.score > WON:
            within, needed, nodes = EVERY_WIN, depth, _MOST_NODES
        near = rank_moves(position, Limit(nodes=nodes, depth=depth), within, pips_only=True)
        is_clear = near[0].depth >= needed and near[-1].score == near[0].score
        if not is_clear or len(near) * _LEAST_ODDS > legal:
            return {}
        return {each.best: next(iter(each.line[1:]), None) for each in near}


def correct(position: Position, played: str, better: str, time_up: TimeUp) -> Correction | None:
    """What should have been played, if the count of pips bears a review's `better` move out."""
    limit = Limit(nodes=_MOST_NODES, depth=_OWN_DEPTHS[-1], time_up=time_up)
    near = rank_moves(position, limit, CLEAR_LOSS - 0.5, pips_only=True)
    top = near[0]
    good = [each.best for each in near if each.score == top.score]
    is_seen = top.depth in _OWN_DEPTHS or top.is_exact
    is_clear = better in good and all(each.best != played for each in near)
    if not (is_seen and is_clear) or len(good) * _LEAST_OWN_ODDS > len(_legal(position)):
        return None
    outcome = play(position, better).position.outcome
    if top.score < -WON or (outcome and outcome.winners != position.awaited):
        return None  # The best was only a smaller defeat.
    return Correction(sorted(good, key=lambda move: move != better), top.depth)


def _worth(position: Position, depth: int) -> _Worth:
    if not (best := analyse(position, Limit(depth=depth), pips_only=True)):
        return _Worth(-inf)
    after = position
    for move in best.line[:2]:
        after = play(after, move).position
    has_more = not after.outcome and best.score > lead(after, position.awaited[0])
    return _Worth(best.score, best.depth, best.nodes, has_more)


def _legal(position: Position) -> list[str]:
    return list(position.menu(position.awaited[0]).moves())


def _pays(position: Position, move: str, goal: int) -> bool:
    """Whether the solver sees what the line was for: a win, or a capture that reaches the goal."""
    seat, after = position.awaited[0], play(position, move).position
    if after.outcome:
        return after.outcome.winners == (seat,)
    return lead(position, seat) < lead(after, seat) >= goal
