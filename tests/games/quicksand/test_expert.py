"""What only `expert` uses. `tests/benchmarks/checkouts.py` measures its strength."""

from functools import cache

from games.engine.moves import Moves
from games.engine.node import ALL, SAMPLE, THREATS
from games.engine.thought import legal_moves
from games.engine.translation import packed_squares
from games.engine.weights import packed
from games.quicksand.bot import QuicksandBot
from games.quicksand.expert_weights import WEIGHTS
from games.quicksand.node_reach import captors
from games.quicksand.rules import jumpers
from tests.games.alternating import running_positions
from tests.support.sweeps import sample, size


@cache
def states():
    return [each.state for each in running_positions("quicksand", size(3, whole=20))]


def nodes(count):
    return map(QuicksandBot().root, sample(states(), count))


def safe(node, breadth):
    moves = Moves()
    node.add_safe(moves, breadth)
    return moves.as_list()


def captures(state, hops):
    """Whether some whole jump takes an enemy, by the rules."""
    return any(
        any(state.board[square].seat != state.mover for square in hop.run)
        or captures(state, hop.onward)
        for hop in hops
    )


def test_the_captors_are_the_pyramids_that_the_rules_let_capture():
    for state in states():
        node = QuicksandBot().root(state)
        squares = (square for square, _, hops in jumpers(state) if captures(state, hops))
        assert captors(node.mine, node.theirs, node.ones, node.twos) == packed_squares(squares)


def test_the_safe_moves_are_those_that_neither_make_nor_leave_a_capture():
    for node in nodes(25):
        children = {move: node.after(move) for move in legal_moves(node)}
        wanted = [
            move
            for move, child in children.items()
            if child.lead() == -node.lead() and not child.best_gain(Moves())
        ]
        assert sorted(safe(node, ALL)) == sorted(wanted)


def test_a_narrower_list_is_part_of_the_wider_and_empty_only_if_that_is():
    for node in nodes(60):
        few, threats, every = (set(safe(node, each)) for each in (SAMPLE, THREATS, ALL))
        assert few <= threats <= every
        assert bool(few) == bool(every)


def test_the_evaluation_reads_its_last_weight_and_none_beyond():
    count = sum(len(early) for early, _ in WEIGHTS.values())
    last = packed([0] * (count - 1) + [1])
    assert {bool(node.prospects(last)) for node in nodes(300)} == {False, True}
