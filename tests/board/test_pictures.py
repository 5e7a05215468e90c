import pytest

from games.scene import Sketch
from icehouse.board.pictures import Picture
from tests.board.stage import after


@pytest.mark.parametrize(("angle", "square"), [(90, "a3"), (180, "c3"), (270, "c1")])
def test_a_tile_carries_its_piles_and_marks_clockwise(angle, square):
    picture = Picture(after("ambush", "Sa1 Sf6")[0].scene())
    picture.apply(Sketch(marks=(("a1", "played"),)))
    picture.apply(Sketch(turn=("SW", angle)))
    assert set(picture.piles) == {square, "f6"}
    assert picture.marks == {square: ("played",)}


def test_a_turn_drops_only_the_paths_that_touch_its_tile():
    picture = Picture(after("ambush")[0].scene())
    picture.apply(Sketch(paths=(("a1", "a5"), ("d4", "f6"))))
    picture.apply(Sketch(turn=("SW", 90)))
    assert picture.paths == [("d4", "f6")]


def test_a_preview_keeps_a_departing_pile_as_a_ghost():
    picture = Picture(after("ambush", "Sa1")[0].scene())
    picture.apply(Sketch(piles=(("a1", None), ("b2", picture.piles["a1"]))), preview=True)
    assert set(picture.piles) == {"a1", "b2"}
    assert picture.ghosts == {"a1": "going", "b2": "coming"}


def test_the_last_move_is_marked_where_its_pyramid_now_stands():
    position, events = after("quicksand", "La1/SW90")
    picture = Picture(position.scene())
    picture.recall(events)
    assert set(picture.piles) == {"a3"}
    assert picture.marks == {"a3": ("played",)}
    assert picture.turned == ("SW", 90)
