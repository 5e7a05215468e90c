import pytest

from tests.games.alternating import correction


@pytest.mark.parametrize(
    ("number", "move", "words"),
    [
        (1, "La3/NE90", "Turn the one under your large"),
        (1, "Sf1/SW270", "That took your large to c1"),
        (2, "Sc3/NE90", "Placing captures nothing"),
        (4, "a1-c1-a3/NE90", "captures only 2 pips"),
        (5, "a1-c1/NE90", "captures only 1 pip."),
        (6, "b1-d1/NE90", "your large stays on the board"),
        (6, "Sd1/NE90", "Placing captures nothing"),
        (7, "Sf6/NE90", "Blue can jump from d3 and capture your pyramid on c3"),
        (7, "Le3/SW180", "Blue can jump from d3 and capture your pyramid on e3"),
        (8, "e3-e5/NE90", "That leaves you on 13 pips"),
    ],
)
def test_wrong_tries_are_told_apart(number, move, words):
    assert words in correction("quicksand", number, move)


@pytest.mark.parametrize(
    ("number", "move"), [(1, "Lc1/SW90"), (4, "a1-c3-c1/SW180"), (7, "Sb3/NE90")]
)
def test_another_way_to_do_the_task_is_right_too(number, move):
    assert correction("quicksand", number, move) is None
