"""Alpha-beta on whole numbers: principal variation search, with a transposition table."""

from collections.abc import Callable
from typing import Final, final

from games.engine.habits import Habits
from games.engine.moves import Moves
from games.engine.native import i64
from games.engine.node import ALL, INFINITY, PIP, SAMPLE, THREATS, UNKNOWN, WIN, WON, Node
from games.engine.table import Table

#: So many moves of a batch are picked by rank. The rest come as they are.
_MOST_PICKS: Final = 8
#: So many safe moves are picked by rank, times the depth squared.
_SAFE_PICKS: Final = 4
#: Moves are of one kind if they have the same place, size and spin.
_KINDS: Final = 1 << 12


class OutOfThought(Exception):
    """Unwinds a search that has reached its limit."""


def _sooner_is_better(result: i64, ply: i64) -> i64:
    """Each turn that an outright win takes costs the winner 1."""
    if result == -WIN:
        return ply - WIN
    return WIN - ply if result == WIN else result


@final
class _Turn:
    """The search's notes on one turn of the line that it is following."""

    def __init__(self, ply: i64) -> None:
        self.ply = ply
        self.moves = Moves()
        self.depth: i64 = 0
        self.alpha: i64 = 0
        self.beta: i64 = 0
        self.top: i64 = 0
        self.best: i64 = 0
        self.tried: i64 = 0
        # No quiet move is worth more than this.
        self.ceiling: i64 = 0
        # Once a move is worth this much, the least promising are not tried.
        self.safe: i64 = 0
        # The latest quiet moves that refuted a move: they tend to refute its siblings.
        self.killer: i64 = 0
        self.older_killer: i64 = 0


@final
class Search:
    """One move's thinking. Past `most_nodes`, or once time is up, it raises `OutOfThought`."""

    def __init__(self, habits: Habits, most_nodes: i64, time_up: Callable[[], bool]) -> None:
        self.nodes: i64 = 0
        self._most_nodes = most_nodes
        self._time_up = time_up
        self._poll_mask: i64 = habits.nodes_per_poll - 1
        self._weights = habits.weights
        self._exchange: i64 = habits.exchange
        self._futility: i64 = habits.futility
        self._waiting: i64 = habits.waiting
        self._patience: i64 = habits.patience
        self._width: i64 = habits.width
        self._learns = habits.learns
        self._is_choosy = habits.is_choosy
        self._table = Table(most_nodes)
        # For each side, how often each kind of move has refuted another.
        self._history: list[i64] = [0] * (2 * _KINDS)
        self._turns: list[_Turn] = []
        self._spare = Moves()

    def lift_limits(self) -> None:
        self._most_nodes = 1 << 60
        self._time_up = bool

    def estimate(self, node: Node) -> i64:
        """The value of a running game at a glance."""
        if node.is_all_but_over():
            return node.lead()
        return node.lead() + node.prospects(self._weights[node.stage()])

    def glance(self, node: Node) -> i64:
        """The value of the node after one move, with no look at any reply."""
        if not node.is_over(self._spare):
            return self.estimate(node)
        return _sooner_is_better(node.result(self._spare), 1)

    def best_known(self, node: Node) -> i64:
        """The move that did best when a node was last searched, or 0."""
        return self._table.find(node.key()).move

    def value(self, node: Node, depth: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """A node's value if it lies between `alpha` and `beta`, and otherwise a bound on it."""
        if depth <= 0:
            return self.settle(node, self._exchange, ply, alpha, beta)
        result = self._visit(node, ply)
        if result != UNKNOWN:
            return result
        depth = min(depth, node.turns_left())
        # A node of the last turn seen is searched about as quickly as it is looked up.
        is_kept = depth > 1 or beta - alpha > 1
        key = node.key() if is_kept else i64(0)
        entry = self._table.find(key)
        known = entry.move
        if entry.depth >= depth:
            if entry.at_least >= beta or entry.at_least == entry.at_most:
                return entry.at_least
            if entry.at_most <= alpha:
                return entry.at_most
        estimate = self.estimate(node)
        may_guess = depth < node.turns_left() and beta - alpha == 1
        if may_guess and estimate >= beta and self._holds_waiting(node, depth, ply, beta):
            return beta
        turn = self._turn(ply)
        turn.depth, turn.alpha, turn.beta = depth, alpha, beta
        turn.top, turn.best, turn.tried = -INFINITY, 0, 0
        self._try_moves(turn, node, known, estimate, may_guess)
        if is_kept:
            at_least = turn.top if turn.top > alpha else i64(-INFINITY)
            at_most = turn.top if turn.top < beta else i64(INFINITY)
            self._table.keep(key, turn.best, depth, at_least, at_most)
        return turn.top

    def settle(self, node: Node, exchange: i64, ply: i64, alpha: i64, beta: i64) -> i64:
        """The value once captures have died down, so that no line ends on a hanging pyramid."""
        result = self._visit(node, ply)
        if result != UNKNOWN:
            return result
        top = estimate = self.estimate(node)
        if top >= beta or exchange == 0:
            return top
        if exchange == 1:
            return min(estimate + node.best_gain(self._spare), WIN - ply - 1)
        moves = self._turn(ply).moves
        batch: i64 = 0
        has_more = True
        while has_more:
            moves.size = 0
            has_more = node.add_captures(moves, batch)
            batch += 1
            for index in range(moves.size):
                slot = moves.slots[index]
                floor = max(alpha, top)
                hope = min(estimate + slot.rank, WIN - ply - 1)
                if hope <= floor:
                    top = max(top, hope)
                    break
                child = node.after(slot.move)
                top = max(top, -self.settle(child, exchange - 1, ply + 1, -beta, -floor))
                if top >= beta:
                    return top
        return top

    def _visit(self, node: Node, ply: i64) -> i64:
        """Count a node, and give its result."""
        self.nodes += 1
        if self.nodes > self._most_nodes or (self.nodes & self._poll_mask == 0 and self._time_up()):
            raise OutOfThought
        return _sooner_is_better(node.result(self._spare), ply)

    def _turn(self, ply: i64) -> _Turn:
        while len(self._turns) <= ply:
            self._turns.append(_Turn(len(self._turns)))
        return self._turns[ply]

    def _holds_waiting(self, node: Node, depth: i64, ply: i64, beta: i64) -> bool:
        if self._waiting == 0 or not -WON < beta < WON:
            return False
        idle = node.after_waiting()
        if idle is None:
            return False
        return -self.value(idle, depth - 1 - self._waiting, ply + 1, -beta, 1 - beta) >= beta

    def _try_moves(
        self, turn: _Turn, node: Node, known: i64, estimate: i64, may_guess: bool
    ) -> None:
        """The likeliest first, since most nodes are refuted before all their moves are listed."""
        if known != 0 and self._refutes(turn, node, known, 0):
            return
        if self._a_capture_refutes(turn, node, known):
            return
        turn.ceiling = turn.safe = INFINITY
        if node.is_all_but_over():
            turn.ceiling = estimate
        elif turn.depth == 1:
            turn.ceiling = estimate + self._futility
        if may_guess:
            turn.safe = estimate - PIP // 2
        if turn.ceiling <= turn.alpha:
            turn.top = max(turn.top, turn.ceiling)
        elif self._a_killer_refutes(turn, node, known) or (
            self._a_chosen_refutes(turn, node, known, estimate)
            if self._is_choosy
            else self._another_refutes(turn, node, known)
        ):
            self._learn(turn)

    def _a_capture_refutes(self, turn: _Turn, node: Node, known: i64) -> bool:
        moves = turn.moves
        batch: i64 = 0
        has_more = True
        while has_more:
            moves.size = 0
            has_more = node.add_captures(moves, batch)
            batch += 1
            for index in range(moves.size):
                move = moves.slots[index].move
                if move != known and self._refutes(turn, node, move, 0):
                    return True
        return False

    def _a_killer_refutes(self, turn: _Turn, node: Node, known: i64) -> bool:
        move = turn.killer
        if move != known and node.surely_allows(move) and self._refutes(turn, node, move, 0):
            return True
        move = turn.older_killer
        return move != known and node.surely_allows(move) and self._refutes(turn, node, move, 0)

    def _another_refutes(self, turn: _Turn, node: Node, known: i64) -> bool:
        moves, depth, side = turn.moves, turn.depth, (turn.ply & 1) * _KINDS
        may_reduce = 2 < depth < node.turns_left()
        enough = turn.tried + self._width * depth * depth
        batch: i64 = 0
        has_more = True
        while has_more:
            moves.size = 0
            has_more = node.add_others(moves, batch)
            batch += 1
            for index in range(moves.size):
                slot = moves.slots[index]
                slot.rank += self._history[side + slot.move % _KINDS]
            for index in range(moves.size):
                if turn.ceiling <= turn.alpha or (turn.tried >= enough and turn.top >= turn.safe):
                    turn.top = max(turn.top, min(turn.ceiling, turn.alpha))
                    return False
                move = (moves.promote(index) if index < _MOST_PICKS else moves.slots[index]).move
                less = self.reduction(turn.tried) * i64(may_reduce)
                if move != known and self._refutes(turn, node, move, less):
                    return True
        return False

    def _a_chosen_refutes(self, turn: _Turn, node: Node, known: i64, estimate: i64) -> bool:
        """Where most moves leave a capture, it pays to tell which without searching them."""
        hope = estimate + self._futility
        if self._a_safe_one_refutes(turn, node, known, hope):
            return True
        if self._a_sacrifice_refutes(turn, node, known, hope):
            return True
        # The moves that were left out prove nothing, least of all a forced loss.
        turn.top = max(turn.top, min(hope, turn.alpha))
        return False

    def _a_safe_one_refutes(self, turn: _Turn, node: Node, known: i64, hope: i64) -> bool:
        moves, depth, side = turn.moves, turn.depth, (turn.ply & 1) * _KINDS
        breadth: i64 = ALL
        if depth == 1:
            breadth = SAMPLE
        elif depth == 2 or hope + (depth - 3) * (PIP // 2) <= turn.alpha:
            # Only a threat can gain enough in the turns that are left.
            breadth = THREATS
        moves.size = 0
        node.add_safe(moves, breadth)
        for index in range(moves.size):
            slot = moves.slots[index]
            slot.rank += self._history[side + slot.move % _KINDS]
        picks = _SAFE_PICKS * depth * depth
        for index in range(min(moves.size, self._width * depth * depth)):
            if turn.ceiling <= turn.alpha:
                return False
            move = (moves.promote(index) if index < picks else moves.slots[index]).move
            less = self.reduction(turn.tried) * i64(depth > 2)
            if move != known and self._refutes(turn, node, move, less):
                return True
        return False

    def _a_sacrifice_refutes(self, turn: _Turn, node: Node, known: i64, hope: i64) -> bool:
        """Try the moves whose loss the mover can afford. Facing defeat, it can afford any."""
        moves = turn.moves
        batch: i64 = 0
        has_more = True
        while has_more and hope - PIP > turn.alpha:
            moves.size = 0
            has_more = node.add_others(moves, batch)
            batch += 1
            for index in range(moves.size):
                move = moves.slots[index].move
                left = hope - node.after(move).best_gain(self._spare)
                if turn.alpha > -WON and left <= turn.alpha:
                    continue
                less = self.reduction(turn.tried) * i64(turn.depth > 2)
                if move != known and self._refutes(turn, node, move, less):
                    return True
        return False

    def reduction(self, index: i64) -> i64:
        """How many turns less a move so far down its list is searched at first."""
        return i64(index >= self._patience) + i64(index >= 6 * self._patience)

    def _refutes(self, turn: _Turn, node: Node, move: i64, less: i64) -> bool:
        """Search one move, and say whether it makes the rest needless."""
        child, depth, ply = node.after(move), turn.depth - 1, turn.ply + 1
        if turn.tried == 0:
            value = -self.value(child, depth, ply, -turn.beta, -turn.alpha)
        else:
            value = self.challenge(child, depth, ply, turn.alpha, turn.beta, less)
        turn.tried += 1
        if value > turn.top:
            turn.top, turn.best = value, move
            turn.alpha = max(turn.alpha, value)
        return value >= turn.beta or value >= WIN - ply

    def challenge(self, child: Node, depth: i64, ply: i64, alpha: i64, beta: i64, less: i64) -> i64:
        """A move's value, where it is expected not to beat `alpha`: that is quicker to show."""
        value = -self.value(child, depth - less, ply, -alpha - 1, -alpha)
        if value > alpha and less > 0:
            value = -self.value(child, depth, ply, -alpha - 1, -alpha)
        if alpha < value < beta:
            value = -self.value(child, depth, ply, -beta, -alpha)
        return value

    def _learn(self, turn: _Turn) -> None:
        if self._learns:
            kind = (turn.ply & 1) * _KINDS + turn.best % _KINDS
            self._history[kind] = self._history[kind] + turn.depth * turn.depth
            if turn.best != turn.killer:
                turn.killer, turn.older_killer = turn.best, turn.killer
