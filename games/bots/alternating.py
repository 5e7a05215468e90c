"""The three levels of bot, and the judge of moves, for any game that offers a `Tree`."""

from contextlib import suppress
from itertools import islice
from random import Random
from typing import Generic

from games.bots.core import Bot, TimeUp, Verdict
from games.bots.search import OutOfTime, Search
from games.bots.tree import POINT, WIN, Node, Step, Tree
from games.core import State

#: How often `easy` looks for a capture, rather than playing anything.
_EASY_ATTENTION = 0.6


class SearchBot(Bot[State], Generic[State, Node, Step]):
    """`easy` ignores replies, `medium` sees one, and `hard` searches until its time is up."""

    def __init__(self, tree: Tree[State, Node, Step]) -> None:
        self._tree = tree

    def choose(self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp) -> str:
        tree = self._tree
        root = tree.root(state)
        steps = list(tree.steps(root))
        rng.shuffle(steps)
        if level == "easy" and rng.random() > _EASY_ATTENTION:
            return tree.write(steps[0])
        search = Search(tree, tree.estimate if level == "hard" else tree.lead, time_up)
        options = search.options(root, steps)
        rounds = {"easy": 0, "medium": 1}.get(level) if len(options) > 1 else 0
        with suppress(OutOfTime):
            for depth in islice(search.rounds(root), rounds):
                # Where every move loses, the last round's best stays first: it loses slowest.
                if abs(search.promote_best(options, depth, -WIN)) >= WIN:
                    break
        return tree.write(options[0].step)

    def judge(self, state: State, move: str, time_up: TimeUp) -> Verdict:
        tree = self._tree
        root = tree.root(state)
        steps = {tree.write(step): step for step in tree.steps(root)}
        search = Search(tree, tree.estimate, time_up)
        options = search.options(root, steps.values())
        (played,) = search.options(root, [steps[move]])
        best, loss = options[0], options[0].glance - played.glance
        # Only a finished round counts, so that both moves are seen to the same depth.
        with suppress(OutOfTime):
            for depth in search.rounds(root):
                worth = search.worth(played, depth)
                top = search.promote_best(options, depth, worth)
                best, loss = options[0], top - worth
                if abs(top) >= WIN and abs(worth) >= WIN:
                    break
        return Verdict(tree.write(best.step), loss / POINT) if loss > 0 else Verdict(move, 0.0)
