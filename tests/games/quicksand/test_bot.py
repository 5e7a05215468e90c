import pytest

from games.quicksand.mistakes import left_in_danger
from tests.games.alternating import best_and_loss, bot_move, menu, play
from tests.games.quicksand.boards import position_with

thinking_levels = pytest.mark.parametrize("level", ["medium", "hard", "expert"])


@thinking_levels
def test_it_takes_a_win(level):
    assert bot_move(position_with("e3=1L d3=2L e4=2S", score=12), level) == "e3-c3"


@thinking_levels
def test_it_finds_the_richest_chain(level):
    move = bot_move(position_with("a1=1L b1=2S c2=2S d3=2M"), level)
    assert move.startswith("a1-c1-c3-e3/")


@thinking_levels
def test_it_wins_by_leaving_the_opponent_no_move(level):
    position = position_with("a1=2S b1=1M", reserves=((1, 0, 0), (0, 0, 0)))
    assert play(position, bot_move(position, level)).position.outcome.winners == (1,)


@thinking_levels
@pytest.mark.parametrize("seed", range(3))
def test_it_gets_out_of_danger(level, seed):
    position = position_with("c3=1M d3=2S")
    assert left_in_danger(play(position, bot_move(position, level, seed=seed))) is None


@pytest.mark.parametrize(
    ("board", "only_win"),
    [
        ("a2=1L b6=1S b1=2L a5=2M d5=2M", "Se5/SW270"),
        ("d4=1M c3=1S a5=2M b4=2L c1=2M", "Sa4/NW90"),
    ],
)
def test_hard_and_expert_find_the_one_threat_that_has_no_answer(board, only_win):
    position = position_with(board, reserves=((1, 0, 0), (1, 0, 0)), score=14)
    assert bot_move(position, "hard", limit=2000) == bot_move(position, "expert") == only_win
    threatened = play(position, only_win).position
    for reply in menu(threatened).moves():
        answered = play(threatened, reply).position
        assert play(answered, bot_move(answered, "medium")).position.outcome.winners == (1,)


def test_leaving_a_medium_to_be_taken_loses_about_its_pips():
    position = position_with("c3=1M d3=2S", reserves=((5, 4, 5), (4, 5, 5)))
    best, loss = best_and_loss(position, "Sf6/NE90")
    assert left_in_danger(play(position, best)) is None
    assert loss == pytest.approx(2, abs=0.5)


def test_a_missed_win_loses_more_than_any_capture():
    best, loss = best_and_loss(position_with("e3=1L d3=2L e4=2S", score=12), "e3-e5/NE90")
    assert best == "e3-c3"
    assert loss > 9
