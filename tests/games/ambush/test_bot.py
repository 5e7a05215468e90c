import pytest

from tests.games.alternating import after, best_and_loss, bot_move, menu, play

DOUBLE_CAPTURE = "S/NE90 Sb3 Mc3 Ma2 La1 S/NE90"


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_takes_two_at_once(level):
    assert bot_move(after("ambush", DOUBLE_CAPTURE), level) == "Sa3"


def test_with_no_time_at_all_it_still_takes_the_most():
    assert bot_move(after("ambush", DOUBLE_CAPTURE), "hard", limit=0) == "Sa3"


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("seed", range(3))
def test_it_saves_a_threatened_large(level, seed):
    position = after("ambush", "S/NE90 S/NW90 M/NE90 Mb1 Lb2 S/NE90")
    position = play(position, bot_move(position, level, seed=seed)).position
    assert all(play(position, reply).position.scores[1] < 3 for reply in menu(position).moves())


def test_a_missed_capture_is_judged_against_the_capture():
    best, loss = best_and_loss(after("ambush", DOUBLE_CAPTURE), "Sf6")
    assert best == "Sa3"
    assert loss >= 1


def test_the_best_move_loses_nothing():
    assert best_and_loss(after("ambush", DOUBLE_CAPTURE), "Sa3") == ("Sa3", 0)
