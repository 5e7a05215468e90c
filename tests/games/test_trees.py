"""The bots' fast move generators say exactly what the rules say."""

import pytest

from games.bots.tree import POINT, WIN
from tests.games.alternating import random_positions, running_positions
from tests.games.trees.ambush import AmbushTree
from tests.games.trees.quicksand import QuicksandTree

TREES = {"ambush": AmbushTree(), "quicksand": QuicksandTree()}


@pytest.fixture(params=TREES)
def key(request):
    return request.param


def test_the_steps_are_the_moves_on_the_menu(key):
    tree = TREES[key]
    for position in running_positions(key, 6):
        written = [tree.write(step) for step in tree.steps(tree.root(position.state))]
        assert sorted(written) == sorted(position.menu(*position.awaited).moves())


def test_a_step_leads_where_its_move_does(key):
    tree = TREES[key]
    for number, position in enumerate(running_positions(key, 6)):
        node = tree.root(position.state)
        for step in list(tree.steps(node))[number % 7 :: 7]:
            state, _ = position.game.resolve(
                position.state, {position.state.mover: tree.write(step)}
            )
            assert tree.after(node, step) == tree.root(state)


def test_the_captures_are_the_steps_that_raise_the_lead_greatest_first(key):
    tree = TREES[key]
    for position in running_positions(key, 6):
        node = tree.root(position.state)
        leads = {step: -tree.lead(tree.after(node, step)) for step in tree.steps(node)}
        expected = {step: lead - tree.lead(node) for step, lead in leads.items()}
        captures = list(tree.captures(node))
        assert {step for _, step in captures} == {step for step in expected if expected[step] > 0}
        assert [gain for gain, _ in captures] == sorted(
            (gain for gain, _ in captures), reverse=True
        )
        for gain, step in captures:
            wins = tree.result(tree.after(node, step)) == -WIN
            assert gain == expected[step] or (wins and gain >= WIN)


def test_a_step_from_another_node_is_allowed_only_if_legal(key):
    tree = TREES[key]
    nodes = [tree.root(position.state) for position in running_positions(key, 3)]
    for earlier, node in zip(nodes, nodes[2:], strict=False):
        allowed = {step for step in tree.steps(earlier) if tree.surely_allows(node, step)}
        assert allowed <= set(tree.steps(node))


def test_a_result_agrees_with_the_outcome(key):
    tree = TREES[key]
    for position in random_positions(key, 6):
        result = tree.result(tree.root(position.state))
        if not position.outcome:
            assert result is None
        elif not position.outcome.winners:
            assert result == 0
        elif position.outcome.winners == (position.state.mover,):
            assert result >= POINT
        else:
            assert result <= -POINT
