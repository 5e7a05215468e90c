import pytest

from tests.games.alternating import correction


@pytest.mark.parametrize(
    ("number", "move", "words"),
    [
        (1, "S/NE90", "Pick a square instead of a coaster"),
        (2, "Sf6", "f6 is not beside a blue pyramid"),
        (2, "Sc3", "you have nothing straight across from it"),
        (2, "S/SW90", "Place a pyramid instead"),
        (3, "Sb3", "2 + 1 only ties with 3"),
        (4, "Sa3", "1 + 1 is less than 3"),
        (4, "Ma3", "2 + 1 only ties with 3"),
        (5, "Sb2", "you have nothing straight across from it"),
        (6, "Lb3", "covers the smaller ones below it"),
        (7, "Sd2", "this time do it by turning a coaster"),
        (7, "Sa1", "Pick a coaster instead of a square"),
        (7, "S/NE90", "Turn the coaster that carries your small on e1"),
        (7, "S/SE270", "The right coaster, but not the right way"),
        (8, "S/SE90~", "You let Blue capture first"),
    ],
)
def test_wrong_tries_are_told_apart(number, move, words):
    assert words in correction("ambush", number, move)


@pytest.mark.parametrize(("number", "move"), [(1, "Sf6"), (3, "Lb3"), (4, "La3"), (6, "Mb1")])
def test_another_way_to_do_the_task_is_right_too(number, move):
    assert correction("ambush", number, move) is None
