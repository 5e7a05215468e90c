"""The engine's search. Polls of the clock limit their nodes."""

from functools import cache
from random import Random

import pytest

from games.bots import choose_move
from games.bots.duel import duel, player, polls
from tests.games.alternating import after, best_and_loss, bot_move, menu, play, running_positions

both_games = pytest.mark.parametrize("key", ["ambush", "quicksand"])


@cache
def final_lead(position, seat):
    """Plain minimax to the end of a game of Ambush."""
    if position.outcome:
        return 2 * position.scores[seat - 1] - sum(position.scores)
    best = max if position.state.mover == seat else min
    return best(final_lead(play(position, move).position, seat) for move in menu(position).moves())


@pytest.mark.parametrize(("turns_left", "games"), [(1, 6), (2, 6), (3, 1)])
def test_the_search_agrees_with_plain_minimax(turns_left, games):
    for position in running_positions("ambush", games):
        if position.state.played == 30 - turns_left:
            seat, moves = position.state.mover, list(menu(position).moves())
            leads = {move: final_lead(play(position, move).position, seat) for move in moves}
            top = max(leads.values())
            assert leads[bot_move(position, "hard", limit=10_000)] == top
            for move in moves[::5]:
                best, loss = best_and_loss(position, move, limit=10_000)
                assert (leads[best], loss) == (top, top - leads[move])


@both_games
def test_hard_stops_as_soon_as_it_hears_that_time_is_up(key):
    answers = iter([False] * 5 + [True])
    position = after(key)
    move = choose_move(position, 1, "hard", Random(0), lambda: next(answers))
    assert menu(position).trace(move)
    assert not list(answers)


@both_games
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_seed_decides_between_equal_moves(key, level):
    moves = [bot_move(after(key), level, limit=5, seed=seed) for seed in (0, 0, 1, 2, 3)]
    assert moves[0] == moves[1]
    assert len(set(moves)) > 1


@pytest.mark.parametrize(
    ("key", "stronger", "weaker", "games"),
    [
        ("ambush", "easy", "random", 10),
        ("ambush", "medium", "easy", 10),
        ("ambush", "hard", "medium", 8),
        ("quicksand", "easy", "random", 10),
        ("quicksand", "medium", "easy", 6),
        ("quicksand", "hard", "medium", 2),
    ],
)
def test_each_level_beats_the_one_below(key, stronger, weaker, games):
    start, budget = after(key), polls(60 if key == "ambush" else 150)
    players = player(start.game, stronger, budget), player(start.game, weaker, budget)
    winners = list(duel(start, players, games))
    assert (winners.count(0) + winners.count(None) / 2) / games >= 0.7
