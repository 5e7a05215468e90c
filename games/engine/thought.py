"""The search from its root: round after round, each a turn deeper, until its limit."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from games.engine.habits import Habits
from games.engine.moves import Moves
from games.engine.node import INFINITY, WON, Node
from games.engine.search import OutOfThought, Search

DEEPEST = 60


class Finding(NamedTuple):
    """What a move is worth to the mover. A depth of 0 is a glance, with no look at any reply."""

    move: int
    value: int
    depth: int
    is_exact: bool


@dataclass(slots=True)
class Option:
    """The moves that lead to one node. A `bias` makes it seem better than it is."""

    moves: list[int]
    node: Node
    value: int
    depth: int = 0
    bias: int = 0


def legal_moves(node: Node) -> list[int]:
    if node.is_over(Moves()):
        return []
    return _all_batches(node.add_captures) + _all_batches(node.add_others)


def _all_batches(add: Callable[[Moves, int], bool]) -> list[int]:
    found = []
    for batch in count():
        moves = Moves()
        has_more = add(moves, batch)
        found += moves.as_list()
        if not has_more:
            break
    return found


class Thought:
    """One position's thinking, about some of its moves. Of equal moves, it prefers the earlier."""

    def __init__(
        self, root: Node, moves: list[int], habits: Habits, nodes: int, time_up: Callable[[], bool]
    ) -> None:
        self._root = root
        self._search = Search(habits, nodes, time_up)
        distinct: dict[int, Option] = {}
        for move in moves:
            node = root.after(move)
            if (key := node.key()) in distinct:
                distinct[key].moves.append(move)
            else:
                distinct[key] = Option([move], node, -self._search.glance(node))
        self.options = list(distinct.values())
        self.sort()

    @property
    def nodes(self) -> int:
        return self._search.nodes

    def sort(self) -> None:
        self.options.sort(key=lambda option: -option.value - option.bias)

    def best(self, deepest: int) -> Finding:
        """The best move found. A round that is cut short counts for the moves that it saw."""
        found = self._finding(self.options[0], is_proven=False)
        try:
            for depth in self._rounds(deepest):
                self._promote_best(depth)
                if (found := self._finding(self.options[0])).is_exact:
                    break
        except OutOfThought:
            found = self._finding(self.options[0], is_proven=False)
        return found

    def compare(self, move: int, deepest: int) -> tuple[Finding, Finding]:
        """The best move and this one. Only a finished round counts, so both are seen as far."""
        played = next(option for option in self.options if move in option.moves)
        best, own = (self._finding(each, is_proven=False) for each in (self.options[0], played))
        with suppress(OutOfThought):
            for depth in self._rounds(deepest):
                self._weigh(played, depth)
                self._promote_best(depth)
                best, own = self._finding(self.options[0]), self._finding(played)
                if best.is_exact and own.is_exact:
                    break
        own = own._replace(move=move)
        return best if best.value > own.value else own, own

    def rank(self, within: int, deepest: int) -> list[Finding]:
        """Every move that is no more than `within` behind the best, at the last finished round."""
        found = self._leaders(within, is_proven=False)
        with suppress(OutOfThought):
            for depth in self._rounds(deepest):
                top = self._weigh(self.options[0], depth)
                for option in self.options[1:]:
                    floor = max(top - within - 1, -INFINITY)
                    option.value = self._search.challenge(
                        option.node, depth - 1, 1, floor, INFINITY, 0
                    )
                    option.depth, top = depth, max(top, option.value)
                self.sort()
                found = self._leaders(within)
                if top - within >= WON or top <= -WON:
                    break
        return found

    def shortlist(self, most: int, gist: Callable[[int], Hashable], deepest: int) -> list[Finding]:
        """The best few moves of which no two share a `gist`, at the last finished round."""
        gists = {each.moves[0]: set(map(gist, each.moves)) for each in self.options}
        found = self._unlike(most, gists, 0)
        with suppress(OutOfThought):
            for depth in self._rounds(deepest):
                found = self._unlike(most, gists, depth)
                if all(each.is_exact for each in found):
                    break
        return found

    def line(self, finding: Finding) -> Iterator[tuple[Node, int]]:
        """The play that a finding expects, as each move with the node that it is made from."""
        self._search.lift_limits()
        node, move = self._root, finding.move
        for _ in range(finding.depth + 1):
            yield node, move
            node = node.after(move)
            if node.is_over(Moves()):
                return
            move = self._search.best_known(node) or self._best_at_once(node, finding.is_exact)
            if not move:
                return

    def _rounds(self, deepest: int) -> range:
        return range(1, min(deepest, self._root.turns_left()) + 1)

    def _weigh(self, option: Option, depth: int) -> int:
        if option.depth < depth:
            option.value = -self._search.value(option.node, depth - 1, 1, -INFINITY, INFINITY)
            option.depth = depth
        return option.value

    def _promote_best(self, depth: int) -> None:
        """Search each option, and move one that beats all before it to the front."""
        options, search = self.options, self._search
        may_reduce = 2 < depth < self._root.turns_left()
        top = self._weigh(options[0], depth) + options[0].bias
        for place, option in enumerate(options[1:], 1):
            if option.depth < depth:
                less = search.reduction(place) if may_reduce and top > -WON else 0
                floor = top - option.bias
                option.value = search.challenge(option.node, depth - 1, 1, floor, INFINITY, less)
                option.depth = depth
            if option.value + option.bias > top:
                top = option.value + option.bias
                options.insert(0, options.pop(place))
        self.sort()

    def _unlike(self, most: int, gists: dict[int, set[Hashable]], depth: int) -> list[Finding]:
        self.sort()
        found: list[Finding] = []
        rest = self.options
        while rest and len(found) < most:
            best = self._best_of(rest, depth) if depth else rest[0]
            found.append(self._finding(best, is_proven=depth > 0))
            rest = [each for each in rest if gists[each.moves[0]].isdisjoint(gists[best.moves[0]])]
        return sorted(found, key=lambda each: -each.value)

    def _best_of(self, options: list[Option], depth: int) -> Option:
        """Its value is exact. The others' are bounds, which spare the next call a search."""
        best, top = options[0], -INFINITY
        may_reduce = 2 < depth < self._root.turns_left()
        for place, option in enumerate(options):
            if not place:
                option.value = -self._search.value(option.node, depth - 1, 1, -INFINITY, INFINITY)
            elif option.depth < depth or option.value > top:
                less = self._search.reduction(place) if may_reduce and top > -WON else 0
                option.value = self._search.challenge(
                    option.node, depth - 1, 1, top, INFINITY, less
                )
            option.depth = depth
            if option.value > top:
                best, top = option, option.value
        return best

    def _finding(self, option: Option, is_proven: bool = True) -> Finding:
        is_solved = option.depth >= self._root.turns_left() or option.value <= -WON
        is_exact = option.value >= WON or (is_proven and is_solved)
        return Finding(option.moves[0], option.value, option.depth, is_exact)

    def _leaders(self, within: int, is_proven: bool = True) -> list[Finding]:
        floor = self.options[0].value - within
        return [
            self._finding(option, is_proven)._replace(move=move)
            for option in self.options
            if option.value >= floor
            for move in option.moves
        ]

    def _best_at_once(self, node: Node, must_move: bool) -> int:
        """The table holds no move for a line's last turns. A line that is a guess may stop."""
        return max(
            _all_batches(node.add_captures) or (legal_moves(node) if must_move else []),
            key=lambda move: -self._search.settle(node.after(move), 1, 0, -INFINITY, INFINITY),
            default=0,
        )
