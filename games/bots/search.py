"""Alpha-beta search, with iterative deepening, for games in which two seats take turns."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple

from games.bots.core import TimeUp
from games.bots.tree import WIN, Node, Step, Tree
from games.core import State

_INFINITY = WIN + 1
_NODES_PER_POLL = 32
_KILLERS_PER_DEPTH = 4
#: How many captures in a row the search follows beyond its depth.
_EXCHANGE = 2


class OutOfTime(Exception):
    """Unwinds a search whose time is up."""


class Option(NamedTuple, Generic[Node, Step]):
    """A step from the root, where it leads, and its value without a look at any reply."""

    step: Step
    node: Node
    glance: int


class _Entry(NamedTuple, Generic[Step]):
    """What a search of one node found: bounds on its value, and the step to try first."""

    depth: int
    at_least: int
    at_most: int
    best: Step | None


class Search(Generic[State, Node, Step]):
    """One move's thinking: negamax with a transposition table and killer moves."""

    def __init__(
        self, tree: Tree[State, Node, Step], estimate: Callable[[Node], int], time_up: TimeUp
    ) -> None:
        self._tree = tree
        self._estimate = estimate
        self._time_up = time_up
        self._exchange = 1
        self._nodes = 0
        self._table: dict[Node, _Entry[Step]] = {}
        # By depth, the latest quiet steps that refuted a move: they tend to refute its siblings.
        self._killers: dict[int, deque[Step]] = defaultdict(
            lambda: deque(maxlen=_KILLERS_PER_DEPTH)
        )

    def options(self, root: Node, steps: Iterable[Step]) -> list[Option[Node, Step]]:
        """One step for each node that the steps lead to, the best at a glance first."""
        tree = self._tree
        distinct = {tree.after(root, step): step for step in steps}
        options = []
        for node, step in distinct.items():
            result = tree.result(node)
            options.append(
                Option(step, node, -(self._estimate(node) if result is None else result))
            )
        return sorted(options, key=lambda option: -option.glance)

    def rounds(self, root: Node) -> Iterator[int]:
        """The depth of each round of thought. The first sees one reply, and is over in a moment."""
        yield 1
        self._exchange = _EXCHANGE
        yield from range(1, self._tree.horizon(root) + 1)

    def promote_best(self, options: list[Option[Node, Step]], depth: int, floor: int) -> int:
        """Move each option that beats `floor` and all before it to the front. Returns the top."""
        for place, option in enumerate(list(options)):
            if floor >= WIN:
                break
            value = self.worth(option, depth, floor)
            if value > floor:
                floor = value
                options.insert(0, options.pop(place))
        return floor

    def worth(self, option: Option[Node, Step], depth: int, floor: int = -_INFINITY) -> int:
        """An option's value to the mover. At or below `floor`, it is only an upper bound."""
        return -self._value(option.node, depth - 1, -_INFINITY, -floor)

    def _value(self, node: Node, depth: int, alpha: int, beta: int) -> int:
        """A node's value if it lies between `alpha` and `beta`, and otherwise a bound on it."""
        if depth == 0:
            return self._settle(node, self._exchange, alpha, beta)
        self._count_node()
        if (result := self._tree.result(node)) is not None:
            return result
        known = self._table.get(node)
        if known and known.depth >= depth:
            if known.at_least >= beta or known.at_least == known.at_most:
                return known.at_least
            if known.at_most <= alpha:
                return known.at_most
        top, best = -_INFINITY, None
        for step in self._ordered(node, depth, known.best if known else None):
            value = -self._value(self._tree.after(node, step), depth - 1, -beta, -max(alpha, top))
            if value > top:
                top, best = value, step
                if top >= beta or top >= WIN:
                    self._remember_killer(node, depth, step)
                    break
        at_least, at_most = top if top > alpha else -_INFINITY, top if top < beta else _INFINITY
        self._table[node] = _Entry(depth, at_least, at_most, best)
        return top

    def _settle(self, node: Node, exchange: int, alpha: int, beta: int) -> int:
        """The value once captures have died down, so that no line ends on a hanging piece."""
        self._count_node()
        tree = self._tree
        if (result := tree.result(node)) is not None:
            return result
        top = standing = self._estimate(node)
        if top >= beta:
            return top
        for gain, step in tree.captures(node):
            hope = min(standing + gain, WIN)
            if exchange == 1 or hope <= max(alpha, top):
                return max(top, hope)
            reply = self._settle(tree.after(node, step), exchange - 1, -beta, -max(alpha, top))
            top = max(top, -reply)
            if top >= beta:
                break
        return top

    def _ordered(self, node: Node, depth: int, best: Step | None) -> Iterator[Step]:
        tried = set()
        for step in self._likeliest(node, depth, best):
            if step not in tried:
                tried.add(step)
                yield step

    def _likeliest(self, node: Node, depth: int, best: Step | None) -> Iterator[Step]:
        # Lazy, because most nodes are refuted before their full list of steps is needed.
        tree = self._tree
        if best is not None:
            yield best
        yield from (step for _, step in tree.captures(node))
        yield from (step for step in tuple(self._killers[depth]) if tree.surely_allows(node, step))
        yield from tree.steps(node)

    def _remember_killer(self, node: Node, depth: int, step: Step) -> None:
        killers = self._killers[depth]
        if step in killers:
            killers.remove(step)
        if self._tree.surely_allows(node, step):
            killers.appendleft(step)

    def _count_node(self) -> None:
        self._nodes += 1
        if self._nodes % _NODES_PER_POLL == 0 and self._time_up():
            raise OutOfTime
