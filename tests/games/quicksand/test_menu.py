from tests.games.alternating import after, menu, pick
from tests.games.quicksand.boards import position_with


def offered(choice):
    return {(each.spot, each.key) for each in choice.then.choices}


TILES = {("tile", key) for key in ("NW", "NE", "SW", "SE")}


def test_every_move_ends_in_one_shared_menu_of_coasters():
    position = position_with("a1=1S b1=2S")
    turns = pick(position, "L", "f6").then
    assert turns is pick(position, "S", "c3").then is pick(position, "a1", "c1").then
    assert pick(position, "L", "f6", "SW", "180").sketch.turn == ("SW", 180)


def test_the_prompt_asks_only_for_what_can_be_done():
    def prompt(position):
        return str(menu(position).prompt)

    assert prompt(after("quicksand")) == "Pick a pyramid to place"
    assert prompt(position_with("a1=1S b1=2S")) == "Pick a pyramid to place, or one to jump with"
    jump_only = position_with("a1=1S b1=2S", reserves=((0, 0, 0), (1, 1, 1)))
    assert prompt(jump_only) == "Pick a pyramid to jump with"


def test_a_hop_previews_its_path_and_tells_prey_from_own_pyramids():
    sketch = pick(position_with("a1=1M b1=1L c1=2S"), "a1", "d1").sketch
    assert [(square, pile and str(pile.name)) for square, pile in sketch.piles] == [
        ("a1", None),
        ("d1", "Red: medium pyramid"),
    ]
    assert sketch.marks == (("b1", "reach"), ("c1", "taken"))
    assert sketch.paths == (("a1", "d1"),)


def test_a_medium_is_offered_no_hop_that_it_cannot_finish():
    position = position_with("a1=1M b1=2S c2=2S a2=2S")
    assert offered(pick(position, "a1")) == {("square", "c1")}
    assert offered(pick(position, "a1", "c1")) == {("square", "c3")}


def test_a_large_may_hop_on_or_turn_a_coaster():
    position = position_with("a1=1L b1=2S c2=2S")
    assert offered(pick(position, "a1", "c1")) == {("square", "c3"), *TILES}


def test_a_large_that_has_won_may_hop_on_or_stop():
    position = position_with("a1=1L b1=2S c2=2S", score=14)
    assert offered(pick(position, "a1", "c1")) == {("square", "c3"), ("button", "stop")}
    assert pick(position, "a1", "c1", "c3").then is None
