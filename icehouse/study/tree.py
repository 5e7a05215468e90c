"""The tree of moves on a board, with its notes. It knows no rules, and a change gives a new one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2s
from itertools import accumulate
from typing import Any, NamedTuple

from games.records import Shape

ROOT = "start"
#: The author of what is written on a board of one's own. In a study it is an `Editor`'s id.
NOBODY = 0
#: So many deleted lines are kept, to be brought back.
_DELETIONS_KEPT = 5

#: Those made in one turn, each with its seat.
Moves = tuple[str, ...]


class Comment(NamedTuple):
    """Each author has their own on a move, so that two who write at once lose nothing."""

    author: int
    text: str


class Node(NamedTuple):
    """A turn, and the position after it."""

    parent: str
    moves: Moves
    #: Its place among its siblings, the lowest first. A move of the game itself has 0.
    rank: int = 0
    mark: str = ""
    shapes: tuple[Shape, ...] = ()
    comments: tuple[Comment, ...] = ()
    #: On the first node of a deleted line: which deletion that was.
    deleted: int = 0

    def comment_by(self, author: int) -> str:
        return dict(self.comments).get(author, "")


def node_id(parent: str, moves: Moves) -> str:
    """It follows from the moves that lead there, so a move made twice is one node."""
    return blake2s(f"{parent} {moves}".encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Tree:
    #: By id, each after its parent. The deleted are here too.
    nodes: Mapping[str, Node]
    #: The line of the game that it is laid over, from the root. It cannot be deleted.
    game: tuple[str, ...] = ()

    @staticmethod
    def empty() -> "Tree":
        return Tree({ROOT: Node("", ())})

    @staticmethod
    def of_game(turns: Iterable[Moves]) -> "Tree":
        nodes, last = {ROOT: Node("", ())}, ROOT
        for moves in turns:
            parent, last = last, node_id(last, moves)
            nodes[last] = Node(parent, moves)
        return Tree(nodes, tuple(nodes))

    @cached_property
    def children(self) -> dict[str, list[str]]:
        """For each node that stands, in order."""
        found: dict[str, list[str]] = {ROOT: []}
        for key, node in self.nodes.items():
            if not node.deleted and node.parent in found:
                found[key] = []
                found[node.parent].append(key)
        for siblings in found.values():
            if len(siblings) > 1:
                siblings.sort(key=lambda key: self.nodes[key].rank)
        return found

    def __contains__(self, key: str) -> bool:
        return key in self.children

    def branches(self, key: str) -> tuple[str | None, list[str]]:
        """The move that goes on with a node's line, and the variations on that move."""
        children = self.children[key]
        # What is tried after a game's last move is no part of it.
        if not children or (self.game[-1:] == (key,) and self.nodes[children[0]].rank > 0):
            return None, children
        return children[0], children[1:]

    def path(self, key: str) -> list[str]:
        """From the root to a node, so that a node's place is its ply."""
        path = [key]
        while key := self.nodes[key].parent:
            path.append(key)
        return path[::-1]

    def line(self, key: str = ROOT) -> list[str]:
        """A node's path, and all that goes on from it."""
        line = self.path(key)
        while following := self.branches(line[-1])[0]:
            line.append(following)
        return line

    def nearest(self, key: str) -> str:
        """The node, or else the last before it that stands."""
        while key not in self:
            key = self.nodes[key].parent
        return key

    def variation_at(self, key: str) -> str | None:
        """The first node of the variation in which a node lies. `None` on the main line."""
        for each in reversed(self.path(key)[1:]):
            if self.branches(self.nodes[each].parent)[0] != each:
                return each
        return None

    def last_deleted(self, key: str) -> str | None:
        """The line that was last deleted after a node, if it can be brought back."""
        gone = [
            (n.deleted, each) for each, n in self.nodes.items() if n.deleted and n.parent == key
        ]
        return max(gone)[1] if gone else None

    def depth(self) -> int:
        """How deep its variations lie within one another."""
        depths = {ROOT: 0}
        for key in self.children:
            following, variations = self.branches(key)
            if following:
                depths[following] = depths[key]
            for each in variations:
                depths[each] = depths[key] + 1
        return max(depths.values())

    def extended(self, key: str, turns: Sequence[Moves]) -> "tuple[Tree, list[str]]":
        """With these turns after a node, and their ids. A deleted line that they take returns."""
        ids = [*accumulate(turns, node_id, initial=key)]
        tree = self.restored(next(each for each in reversed(ids) if each in self.nodes))
        new = {}
        for parent, child, moves in zip(ids, ids[1:], turns, strict=False):
            if child not in tree.nodes:
                ranks = [tree.nodes[each].rank for each in tree.children.get(parent, ())]
                new[child] = Node(parent, moves, max([0, *ranks]) + 1)
        return tree._with(new), ids[1:]

    def changed(self, key: str, **fields: Any) -> "Tree":
        """Whoever writes on a line that another has just deleted brings it back."""
        tree = self.restored(key)
        return tree._with({key: tree.nodes[key]._replace(**fields)})

    def promoted(self, key: str, *, over_the_game: bool) -> "Tree":
        """With a node first among its siblings, or else first after the game's own move."""
        tree = self.restored(key)
        parent = tree.nodes[key].parent
        others = [each for each in tree.children[parent] if each != key]
        ranks = {each: rank for rank, each in enumerate(others, 2)}
        ranks[key] = -1 if over_the_game or parent not in tree.game else 1
        own = (each for each in ranks if each not in tree.game)
        return tree._with({each: tree.nodes[each]._replace(rank=ranks[each]) for each in own})

    def without(self, key: str) -> "Tree":
        """With a node and all after it deleted."""
        if key not in self:
            return self
        number = max(node.deleted for node in self.nodes.values()) + 1
        tree = self._with({key: self.nodes[key]._replace(deleted=number)})
        old = {k for k, node in tree.nodes.items() if 0 < node.deleted <= number - _DELETIONS_KEPT}
        return replace(tree, nodes=dict(_without(tree.nodes, old)))

    def purged(self) -> "Tree":
        """With no deleted line kept."""
        return replace(self, nodes={key: self.nodes[key] for key in self.children})

    def restored(self, key: str) -> "Tree":
        if key in self:
            return self
        return self._with({each: self.nodes[each]._replace(deleted=0) for each in self.path(key)})

    def _with(self, nodes: Mapping[str, Node]) -> "Tree":
        return replace(self, nodes={**self.nodes, **nodes})


def _without(nodes: Mapping[str, Node], firsts: set[str]) -> Iterator[tuple[str, Node]]:
    gone = set(firsts)
    for key, node in nodes.items():
        if key in gone or node.parent in gone:
            gone.add(key)
        else:
            yield key, node
