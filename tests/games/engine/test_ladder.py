"""The levels of Ambush and Quicksand. `tests/benchmarks/engine.py` measures their strength."""

from itertools import pairwise
from random import Random

import pytest

from games import game
from games.bots import LEVELS, choose_move, ladder, level_name
from games.bots.duel import duel, player, polls
from games.bots.levels import Level
from tests.games.alternating import after, bot_move, menu, play

both_games = pytest.mark.parametrize("key", ["ambush", "quicksand"])


@both_games
def test_the_ladder_keeps_the_released_levels_in_order(key):
    levels = ladder(game(key))
    assert 8 <= len(levels) <= 10
    assert [level for level in levels if level in LEVELS] == ["easy", "medium", "hard"]
    assert levels[-1] == "expert"
    assert [str(level_name(level)).lower() for level in levels] == list(levels)


@both_games
def test_below_the_top_a_level_stops_by_itself(key):
    position = after(key)
    for level in ladder(game(key))[:-1]:
        assert choose_move(position, 1, level, Random(0), lambda: False) in menu(position).moves()


def test_a_stretched_level_thinks_more_when_behind_within_bounds():
    level = Level(80_000, stretch=2)
    nodes = [level.nodes_at(lead) for lead in (-14, -1, 0, 1, 3, 14)]
    assert nodes == [3_000_000, 160_000, 80_000, 40_000, 10_000, 10_000]
    assert Level(80_000).nodes_at(5) == 80_000


def test_in_ambush_each_level_beats_the_one_two_below():
    start = after("ambush")
    players = [player(start.game, level, polls(60)) for level in ladder(start.game)[:-2]]
    for weaker, stronger in [*pairwise(players[::2]), *pairwise(players[1::2])]:
        winners = list(duel(start, (stronger, weaker), 10))
        assert winners.count(0) > winners.count(1)


@pytest.mark.parametrize("stalling", [1, 2])
def test_either_seat_can_hold_ambush_to_no_score_but_no_bot_tries(stalling):
    position = after("ambush")
    while not position.outcome:
        if position.state.mover == stalling:
            move = next(move for move in menu(position).moves() if "/" in move)
        else:
            move = bot_move(position, "hard", limit=10, seed=position.state.played)
            assert "/" not in move or any(position.state.board)
        position = play(position, move).position
    assert position.scores == (0, 0)
