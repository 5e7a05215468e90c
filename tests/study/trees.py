"""A large study, and edits of every kind to make in it."""

from random import Random

import games
from games import Position
from games.records import Record, Shape
from icehouse.study.analysis import Analysis
from icehouse.study.sources import Source
from icehouse.study.studies import services
from icehouse.study.tree import NOBODY, Comment, Tree

REMARK = "Żółć: the corner can’t be held, so this is where to look for something else. " * 3


def any_turn(position, rng):
    """One move from each seat that owes one."""
    return " ".join(
        f"{seat}:{rng.choice([*position.menu(seat).moves()])}" for seat in position.awaited
    )


def large_study(owner, game, moves, seats=None):
    """Lines of up to 25 turns that branch at random, with notes on every tenth move."""
    rng = Random(game)
    board = Analysis(Source("", Record(Position.start(games.game(game), seats))), Tree.empty())
    while len(board.tree.nodes) <= moves:
        if board.position.outcome or len(board.tree.nodes) % 25 == 0:
            board = board.at(rng.choice([*board.tree.nodes]))
        if not board.position.outcome:
            board = board.following(any_turn(board.position, rng))
    tree = board.tree
    for key in [*tree.nodes][1::10]:
        notes = {"comments": (Comment(NOBODY, REMARK),), "shapes": (Shape("a1", "c3"),)}
        tree = tree.changed(key, mark="!", **notes)
    return services.create(owner, Analysis(board.source, tree))


def edits(analysis, rng):
    """For one node: a presenter goes there, and makes each edit. Each is `(kind, node, fields)`."""
    nodes = (analysis.at(key) for key in rng.sample([*analysis.tree.children][1:], 20))
    here = next(each for each in nodes if not each.position.outcome)
    line = any_turn(here.position, rng)
    new = here.following(line).node
    return [
        ("jump", here.node, {"action": "show"}),
        ("move", here.node, {"line": line}),
        ("comment", new, {"action": "comment", "text": REMARK}),
        ("mark", new, {"action": "mark:?!"}),
        ("draw", new, {"action": "draw:b2:e5"}),
        ("promote", new, {"action": f"promote:{new}"}),
        ("step", here.node, {"action": "show"}),
        ("delete", here.node, {"action": f"delete:{new}"}),
    ]
