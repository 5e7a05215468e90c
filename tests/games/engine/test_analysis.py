"""`analyse`, `compare_move` and `rank_moves`, as a program would call them."""

from functools import cache

import pytest

from games import IllegalMove, Position, game
from games.bots import Limit, analyse, can_analyse, compare_move, rank_moves
from tests.games.alternating import after, bot_move, menu, play, random_positions
from tests.games.quicksand.boards import position_with

both_games = pytest.mark.parametrize("key", ["ambush", "quicksand"])


@cache
def fight(key, turns, seed=0):
    position = after(key)
    for turn in range(turns):
        position = play(position, bot_move(position, "steady", seed=100 * seed + turn)).position
    return position


def played_out(position, line):
    for move in line:
        position = play(position, move).position
    return position


@both_games
def test_a_limit_of_nodes_is_kept_and_gives_the_same_answer_again(key):
    found = analyse(fight(key, 8), Limit(nodes=5000))
    assert found == analyse(fight(key, 8), Limit(nodes=5000))
    assert found.nodes == 5001
    assert found.depth < analyse(fight(key, 8), Limit(nodes=100_000)).depth
    assert not found.is_exact


@both_games
@pytest.mark.parametrize("limit", [Limit(seconds=0), Limit(nodes=0), Limit(time_up=lambda: True)])
def test_with_no_thought_at_all_there_is_still_a_move(key, limit):
    assert analyse(fight(key, 8), limit).best in menu(fight(key, 8)).moves()


def test_a_limit_must_limit_something():
    with pytest.raises(ValueError, match="seconds, nodes"):
        Limit()


@pytest.mark.parametrize("seed", range(4))
def test_an_ending_is_solved_and_its_line_ends_on_its_score(seed):
    position = fight("ambush", 25, seed)
    found = analyse(position, Limit(depth=5))
    end = played_out(position, found.line)
    assert found.is_exact
    assert end.outcome
    assert end.scores[1] - end.scores[0] == found.score


def test_a_forced_win_is_exact_and_worth_more_than_any_lead():
    position = position_with(
        "a2=1L b6=1S b1=2L a5=2M d5=2M", reserves=((1, 0, 0), (1, 0, 0)), score=14
    )
    found = analyse(position, Limit(nodes=1_000_000))
    assert (found.best, found.is_exact) == ("Se5/SW270", True)
    assert found.score > 29
    assert played_out(position, found.line).outcome.winners == (1,)


def test_ranked_moves_are_all_those_within_the_margin():
    position, limit = fight("ambush", 27), Limit(depth=3)
    losses = {move: compare_move(position, move, limit).loss for move in menu(position).moves()}
    assert len(set(losses.values())) > 1
    for within in 0, 1, 100:
        ranked = rank_moves(position, limit, within)
        assert {each.best for each in ranked} == {move for move in losses if losses[move] <= within}
        assert [losses[each.best] for each in ranked] == sorted(
            losses[each.best] for each in ranked
        )


def test_a_move_is_compared_as_it_was_typed_or_refused():
    position = after("ambush", "Sa1")
    assert compare_move(position, "sb1", Limit(depth=2)).played.best == "Sb1"
    with pytest.raises(IllegalMove):
        compare_move(position, "Sa1", Limit(depth=2))


def test_there_is_no_analysis_of_antshouse_or_of_a_finished_game():
    assert [can_analyse(game(key)) for key in ("ambush", "antshouse")] == [True, False]
    for position in Position.start(game("antshouse")), random_positions("ambush", 1)[-1]:
        assert analyse(position, Limit(depth=1)) is None
        assert compare_move(position, "Sa1", Limit(depth=1)) is None
        assert rank_moves(position, Limit(depth=1)) == ()
