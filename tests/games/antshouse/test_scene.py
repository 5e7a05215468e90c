"""What a player sees, and taps."""

import pytest

from games import Position
from games.records import follow
from games.scene import Piece
from tests.games.antshouse.helpers import ANTSHOUSE, position

OPEN = position({"d4": "1A", "h8": "2A"})


def test_a_pile_names_all_that_it_holds():
    pile = position({"d4": "1A 2A* 2C"}).scene().piles["d4"]
    assert str(pile.name) == "Blue's cone, Red's ant and Blue's laden ant"


def test_weapons_hover_while_a_collision_is_settled():
    scene = follow(position({"d3": "1A", "d5": "2A"}), "1:d4,Ga8 2:d4").position.scene()
    assert scene.tokens == (("a8", Piece("glass", 1)),)


def test_each_stash_says_how_its_seat_is_doing():
    scene = position({"a2": "1A", "b2": "2A*", "c2": "4A"}, seats=4).leave([4]).position.scene()
    notes = [str(stash.note) for stash in scene.stashes]
    assert notes == ["Heading for row 8", "Carrying the load home", "No ant", "Left the game"]


@pytest.mark.parametrize(
    ("start", "goals"),
    [("sides", ["row 8", "row 1", "column h", "column a"]), ("corners", ["h8", "a1", "h1", "a8"])],
)
def test_an_ant_on_its_way_out_names_its_goal(start, goals):
    ants = {"c3": "1A", "d3": "2A", "e3": "3A", "f3": "4A"}
    stashes = position(ants, seats=4, start=start).scene().stashes
    assert [str(stash.note) for stash in stashes] == [f"Heading for {goal}" for goal in goals]


@pytest.mark.parametrize("start", ["sides", "corners"])
@pytest.mark.parametrize("seat", [1, 2, 3, 4])
def test_every_seat_sees_its_home_where_the_first_seat_does(seat, start):
    at = Position.start(ANTSHOUSE, 4, start=start)

    def home(seat):
        grounds = at.scene().grounds
        squares = [each.square for each in grounds if (each.seat, each.role) == (seat, "home")]
        return {("abcdefgh".index(file), int(rank) - 1) for file, rank in squares}

    seen = home(seat)
    for _ in range(at.facing(seat) // 90):
        seen = {(rank, 7 - file) for file, rank in seen}
    assert seen == home(1)


def test_an_order_is_a_step_and_then_a_seal_or_a_weapon_and_its_target():
    def taps(move):
        return [(choice.spot, choice.key) for choice in OPEN.menu(1).trace(move)]

    assert taps("d5") == [("square", "d5"), ("button", "seal")]
    assert taps("d5,Wa1") == [("square", "d5"), ("stock", "W"), ("square", "a1")]


def test_the_steps_share_one_menu_of_weapons():
    assert len({choice.then for choice in OPEN.menu(1).choices}) == 1


def test_water_is_previewed_with_its_splash():
    *_, target = OPEN.menu(1).trace("d5,Wa1")
    assert target.sketch.tokens == (("a1", Piece("water", 1)),)
    assert dict(target.sketch.marks) == dict.fromkeys(["a1", "a2", "b1", "b2"], "reach")
