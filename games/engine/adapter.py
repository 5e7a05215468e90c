"""Turns a `GameNode` into the whole numbers that the search works on.

Plain Python cannot subclass the compiled `Node`, so this is compiled with it, and calls out.
"""

from collections.abc import Hashable
from typing import Any, Final, NamedTuple, final

from games.engine.bits import weight
from games.engine.game_node import GameNode
from games.engine.moves import Moves
from games.engine.native import i64
from games.engine.node import PIP, UNKNOWN, WIN, Node
from games.pyramids import opponent

#: In points. Together they stay below the 30 that a forced win is told as.
_MOST_LEAD: Final = 20
_MOST_PROSPECTS: Final = 9
_ENDLESS: Final = 1 << 30


@final
class _Numbering:
    """Numbers one search's states and moves, from 1. Hashes would vary between processes."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def of(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers) + 1)


class _Assessed(NamedTuple):
    node: GameNode[Any]
    result: int
    lead: int


class _Branch(NamedTuple):
    text: str
    #: What the move adds to the mover's lead at once.
    gain: int
    child: _Assessed


def adapted(root: GameNode[Any]) -> "Adapter":
    """The root of a new search."""
    return Adapter(_assessed(root), _Numbering(), _Numbering())


@final
class Adapter(Node):
    """Its captures are the moves that win, score, or draw from behind."""

    def __init__(self, assessed: _Assessed, states: _Numbering, moves: _Numbering) -> None:
        self._node, self._result, self._lead = assessed
        self._states, self._moves = states, moves
        self._listed: dict[int, _Branch] = {}

    def text(self, move: i64) -> str:
        """A move in canonical spelling."""
        return self._branches()[move].text

    def key(self) -> i64:
        return self._states.of(self._node.state)

    def turns_left(self) -> i64:
        turns = self._node.turns_left()
        return _ENDLESS if turns is None else turns

    def is_over(self, spare: Moves) -> bool:
        return self._result != UNKNOWN

    def result(self, spare: Moves) -> i64:
        return self._result

    def lead(self) -> i64:
        return self._lead

    def stage(self) -> i64:
        return 0

    def prospects(self, weights: bytes) -> i64:
        """The one weight is 1, or 0 where only the score may count."""
        return weight(weights, 0) * _value(self._node.prospects(), _MOST_PROSPECTS)

    def is_all_but_over(self) -> bool:
        return False

    def add_captures(self, moves: Moves, batch: i64) -> bool:
        for move, branch in self._branches().items():
            if branch.gain > 0:
                moves.add(move, branch.gain)
        moves.sort()
        return False

    def add_others(self, moves: Moves, batch: i64) -> bool:
        for move, branch in self._branches().items():
            if branch.gain <= 0:
                moves.add(move, 0)
        return False

    def best_gain(self, spare: Moves) -> i64:
        spare.size = 0
        self.add_captures(spare, 0)
        return spare.top_rank()

    def surely_allows(self, move: i64) -> bool:
        return move in self._branches()

    def after(self, move: i64) -> Node:
        # A new one each time, or the root would keep the whole tree in memory.
        return Adapter(self._branches()[move].child, self._states, self._moves)

    def after_waiting(self) -> Node | None:
        return None

    def _branches(self) -> dict[int, _Branch]:
        if not self._listed:
            node = self._node
            for text in node.moves():
                child = _assessed(type(node)(node.game, node.after(text), opponent(node.seat)))
                # Doubled, a win outweighs any prospects that the search adds to its gain.
                worth = -child.lead if child.result == UNKNOWN else -2 * child.result
                self._listed[self._moves.of(text)] = _Branch(text, worth - self._lead, child)
        return self._listed


def _assessed(node: GameNode[Any]) -> _Assessed:
    lead = _value(node.lead(), _MOST_LEAD)
    if outcome := node.game.outcome(node.state):
        sides = (node.seat in outcome.winners) - (opponent(node.seat) in outcome.winners)
        return _Assessed(node, WIN * sides, lead)
    if node.game.awaited(node.state) != (node.seat,):
        raise ValueError(f"The engine needs two seats that move in turn, unlike {node.game.title}")
    return _Assessed(node, UNKNOWN, lead)


def _value(points: float, most: float) -> int:
    return round(PIP * max(-most, min(points, most)))
