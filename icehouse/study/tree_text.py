"""A tree as JSON, for a study's row and for an address. Both are stored, so only add fields."""

from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from games.records import Shape
from icehouse.study.tree import ROOT, Comment, Node, Tree, node_id


class _Row(NamedTuple):
    #: So many rows back, or the id of one of the game's nodes. The root has none.
    parent: int | str
    moves: str
    rank: int = 1
    mark: str = ""
    shapes: tuple[Shape, ...] = ()
    comments: tuple[Comment, ...] = ()
    deleted: int = 0


_ROWS = TypeAdapter(list[_Row])
_PLAIN = tuple(_Row._field_defaults.values())


def dump(tree: Tree, *, with_paths: bool) -> str:
    """What a tree adds to its game. `with_paths` makes that outlive a takeback."""
    game = set(tree.game)
    wanted = {
        key
        for key, node in tree.nodes.items()
        if (node.parent and key not in game) or node.mark or node.shapes or node.comments
    }
    if with_paths:
        for key, node in reversed([*tree.nodes.items()]):
            if key in wanted and node.parent != ROOT:
                wanted.add(node.parent)
    places: dict[str, int] = {}
    rows: list[tuple[object, ...]] = []
    for key, (parent, moves, rank, *notes) in tree.nodes.items():
        if key in wanted:
            link = len(rows) - places[parent] if parent in places else parent
            places[key], rest = len(rows), (rank or 1, *notes)
            rows.append((link, " ".join(moves), *(() if rest == _PLAIN else rest)))
    return to_json(rows).decode() if rows else ""


def load(text: str, game: Tree) -> Tree:
    """The inverse of `dump`, laid over the game as it is now. Nothing is refereed.

    Raises `ValueError` for other text, and `LookupError` if the game lacks a move that it needs.
    """
    nodes, ids = dict(game.nodes), list[str]()
    #: Nodes of a deleted line that the game has since taken. Their notes stay deleted.
    gone: dict[str, int] = {}
    for link, written, rank, mark, shapes, comments, deleted in _ROWS.validate_json(text or "[]"):
        parent, moves = link if isinstance(link, str) else ids[-link], tuple(written.split())
        if parent and parent not in nodes:
            raise KeyError(parent)
        ids.append(key := node_id(parent, moves) if parent else ROOT)
        deleted = deleted or gone.get(parent, 0)
        if key in game.nodes and deleted:
            gone[key] = deleted
        elif key in game.nodes:
            nodes[key] = game.nodes[key]._replace(mark=mark, shapes=shapes, comments=comments)
        else:
            nodes[key] = Node(parent, moves, rank or 1, mark, shapes, comments, deleted)
    return replace(game, nodes=nodes)
