from games.scene import Piece
from tests.games.alternating import after, play, story
from tests.games.quicksand.boards import position_with


def test_a_stash_has_its_store_and_the_very_pyramids_that_it_took():
    stash = after("quicksand", "Sa1/NW90 Lb2/NW90 a1-c3/NW90").scene().stashes[0]
    assert [(stock.key, stock.amount) for stock in stash.stocks] == [("S", 4), ("M", 5), ("L", 5)]
    assert (stash.captures, stash.score) == ((Piece("pyramid", 2, 3),), 3)


def test_the_caption_counts_turns_until_a_draw_is_near():
    assert str(after("quicksand", "Sa1/NW90").scene().caption) == "Turn 2"
    near = position_with("", quiet=99)
    assert str(near.scene().caption) == "A draw in 1 turn, unless someone scores"
    assert str(play(near, "Sa1/NW90").position.scene().caption) == "Turn 201"


def test_a_jump_is_explained():
    assert story(position_with("a1=1M b1=1L c2=2M"), "a1-c1-c3/NE180") == [
        ("jump", "Red jumps from a1 to c1, c3"),
        ("return", "Red takes a large back into store from b1"),
        ("capture", "Red captures a medium on c2, for 2 pips"),
        ("turn", "Red turns coaster NE by 180°"),
    ]


def test_a_chain_that_comes_home_leaves_the_jumper_drawn_there():
    jump = play(position_with("a1=1L b1=2S b2=2M a2=2L"), "a1-c1-a3-a1/NE90").events[0]
    ((square, pile),) = jump.sketch.piles
    assert (square, str(pile.name)) == ("a1", "Red: large pyramid")
