"""The engine's moves, and what they do, are exactly the rules'."""

from functools import cache
from random import Random

import pytest

from games.engine.moves import Moves
from games.engine.node import PIP, UNKNOWN, WIN
from games.engine.thought import legal_moves
from tests.games.alternating import (
    after,
    bot_move,
    composed_positions,
    menu,
    play,
    random_positions,
)


@pytest.fixture(params=["ambush", "quicksand"])
def key(request):
    return request.param


@cache
def positions(key):
    """Random games are sparse, so a weak bot's are added: they have fights and tall stacks."""
    found = list(random_positions(key, 4))
    for seed in range(6 if key == "ambush" else 1):
        position = after(key)
        while not position.outcome:
            position = play(position, bot_move(position, "easy", seed=len(found) + seed)).position
            found.append(position)
    return [*found, *composed_positions(key, 40)]


def running(key):
    for position in positions(key):
        if not position.outcome:
            bot = position.game.bot()
            yield position, bot, bot.root(position.state)


def captures(node):
    moves = Moves()
    batch = 0
    while node.add_captures(moves, batch):
        batch += 1
    return {slot.move: slot.rank for slot in moves.slots[: moves.size]}


def test_the_moves_are_the_menus(key):
    for position, bot, node in running(key):
        written = [bot.write(node, move) for move in legal_moves(node)]
        assert sorted(written) == sorted(menu(position).moves())


def test_a_move_leads_where_the_rules_say(key):
    rng = Random(0)
    for position, bot, node in running(key):
        moves, seat = legal_moves(node), position.state.mover
        for move in [*captures(node), *rng.sample(moves, min(len(moves), 25))]:
            state, _ = position.game.resolve(position.state, {seat: bot.write(node, move)})
            assert node.after(move).key() == bot.root(state).key()


def test_different_positions_have_different_keys(key):
    nodes = {}
    for position, _, node in running(key):
        state = position.state
        told = (state.board, state.reserves, state.scores, position.game.dump(state).get("locked"))
        assert nodes.setdefault((node.key(), state.mover), told) == told
    assert len(nodes) > 100


def test_the_captures_are_the_moves_that_raise_the_lead(key):
    for _, _, node in running(key):
        gains = {move: -node.after(move).lead() - node.lead() for move in legal_moves(node)}
        found = captures(node)
        assert set(found) == {move for move in gains if gains[move] > 0}
        assert list(found.values()) == sorted(found.values(), reverse=True)
        assert node.best_gain(Moves()) == max(found.values(), default=0)
        for move, gain in found.items():
            assert gain == gains[move] or (gain > WIN and node.after(move).result(Moves()) == -WIN)


def test_a_move_from_another_node_is_allowed_only_if_legal(key):
    nodes = [node for _, _, node in running(key)][::3]
    for earlier, node in zip(nodes, nodes[2:], strict=False):
        allowed = set(filter(node.surely_allows, [0, *legal_moves(earlier)]))
        assert allowed <= set(legal_moves(node))


def test_a_result_agrees_with_the_outcome(key):
    for position in positions(key):
        node = position.game.bot().root(position.state)
        result = node.result(Moves())
        assert node.is_over(Moves()) == bool(position.outcome)
        if not position.outcome:
            assert result == UNKNOWN or node.turns_left() == 1
        elif not position.outcome.winners:
            assert result == 0
        else:
            assert result * (1 if position.state.mover in position.outcome.winners else -1) >= PIP
