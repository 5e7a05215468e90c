"""A bot that the engine drives: a ladder of levels, and analysis."""

from abc import abstractmethod
from collections.abc import Hashable, Mapping
from copy import copy
from functools import partial
from random import Random
from typing import Self

from games.bots.analysis import Analysis, Comparison, Limit, started
from games.bots.levels import Level
from games.core import Bot, State, TimeUp
from games.engine.habits import NEVER, Habits
from games.engine.moves import Moves
from games.engine.node import PIP, WIN, WON, Node
from games.engine.thought import DEEPEST, Finding, Thought, legal_moves
from games.engine.weights import blank

#: A forced win is told as a lead of this many pips, less a hundredth for each turn that it takes.
_WIN_IN_PIPS = 30
_ENDLESS = 1 << 60


class EngineBot(Bot[State]):
    """A subclass gives its game as nodes."""

    habits: Habits
    #: The weakest first.
    ladder: Mapping[str, Level]

    @abstractmethod
    def root(self, state: State) -> Node:
        """The node for a state."""

    @abstractmethod
    def write(self, node: Node, move: int) -> str:
        """A node's move in canonical spelling."""

    def candidates(self, root: Node) -> list[int]:
        """The moves that the bot is willing to play."""
        return legal_moves(root)

    def gist(self, root: Node, move: int) -> Hashable:
        """What moves have in common if a player would call them one idea."""
        return move

    def after_pass(self, state: State) -> State | None:
        """The state if the mover did nothing. Without it, no threat can be named."""
        return None

    def counting_pips(self) -> Self:
        """A twin that values pips alone and takes no short cut, so no tuning changes its scores."""
        twin = copy(self)
        weights = blank(self.habits.weights)
        twin.habits = self.habits._replace(
            weights=weights, exchange=2, futility=0, waiting=0, patience=NEVER, width=NEVER
        )
        return twin

    def choose(
        self, state: State, seat: int, level: str, rng: Random, time_up: TimeUp, fixed: str | None
    ) -> str:
        root, rung = self.root(state), self.ladder[level]
        moves = self.candidates(root)
        rng.shuffle(moves)
        lead = root.lead() // PIP
        is_careful = rng.random() < rung.care_at(lead)
        if not is_careful and rng.random() >= rung.greed:
            moves = [move for move in moves if root.after(move).lead() == -root.lead()] or moves
        limit = Limit(nodes=rung.nodes_at(lead), time_up=time_up)
        thought = self._thought(root, moves, limit, rung.habits)
        if rung.haze:
            for option in thought.options:
                option.bias = rng.randrange(rung.haze)
            thought.sort()
        looks = is_careful and len(thought.options) > 1
        return self.write(root, thought.best((rung.depth or DEEPEST) if looks else 0).move)

    def analyse(self, state: State, limit: Limit) -> Analysis:
        root = self.root(state)
        thought = self._thought(root, legal_moves(root), limit)
        return self._told(thought, [thought.best(_deepest(limit))])[0]

    def compare(self, state: State, move: str, limit: Limit) -> Comparison:
        root = self.root(state)
        moves = legal_moves(root)
        played = next(each for each in moves if self.write(root, each) == move)
        thought = self._thought(root, moves, limit)
        return Comparison(*self._told(thought, [*thought.compare(played, _deepest(limit))]))

    def rank(self, state: State, limit: Limit, within: float) -> tuple[Analysis, ...]:
        root = self.root(state)
        thought = self._thought(root, legal_moves(root), limit)
        margin = round(min(max(within, 0) * PIP, 2 * WIN))
        return self._told(thought, thought.rank(margin, _deepest(limit)))

    def shortlist(self, state: State, limit: Limit, count: int) -> tuple[Analysis, ...]:
        root = self.root(state)
        thought = self._thought(root, legal_moves(root), limit)
        found = thought.shortlist(count, partial(self.gist, root), _deepest(limit))
        return self._told(thought, found)

    def best_capture(self, state: State, limit: Limit) -> str | None:
        root = self.root(state)
        gains = {move: _gain(root, move) for move in legal_moves(root)}
        if (most := max(gains.values())) <= 0:
            return None
        thought = self._thought(root, [move for move in gains if gains[move] == most], limit)
        return self.write(root, thought.best(_deepest(limit)).move)

    def _thought(
        self, root: Node, moves: list[int], limit: Limit, habits: Habits | None = None
    ) -> Thought:
        nodes = _ENDLESS if limit.nodes is None else min(int(limit.nodes), _ENDLESS)
        return Thought(root, moves, habits or self.habits, nodes, started(limit))

    def _told(self, thought: Thought, findings: list[Finding]) -> tuple[Analysis, ...]:
        nodes = thought.nodes
        return tuple(
            Analysis(
                _in_pips(each.value),
                tuple(self.write(*step) for step in thought.line(each)),
                each.depth,
                nodes,
                each.is_exact,
            )
            for each in findings
        )


def _deepest(limit: Limit) -> int:
    return DEEPEST if limit.depth is None else min(limit.depth, DEEPEST)


def _gain(root: Node, move: int) -> int:
    after, spare = root.after(move), Moves()
    wins = after.is_over(spare) and after.result(spare) <= -WON
    return WIN * wins - after.lead() - root.lead()


def _in_pips(value: int) -> float:
    if abs(value) >= WON:
        value += (_WIN_IN_PIPS * PIP - WIN) * (1 if value > 0 else -1)
    return value / PIP
