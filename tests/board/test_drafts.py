import random

import pytest

from games import all_games
from games.menus import Choice, Menu
from games.phrases import say
from icehouse.board import Draft, order_sketches, read_draft
from icehouse.board.drafts import pick_name
from tests.board.gestures import own_choices
from tests.board.stage import after

AMBUSH = after("ambush", "Sa1 Sf6")[0].menu(1)
ORDERS = after("antshouse", "1:Ad1 2:Ae8")[0].menu(1)


def press(menu, *names, sealing=False):
    draft = Draft()
    for name in names:
        data = {"back": "1"} if name == "back" else {"pick": name}
        draft = read_draft(menu, data | {"draft": draft.field}, sealing=sealing)
    return draft


def test_a_placement_goes_at_once():
    assert press(AMBUSH, "stock:S").move is None
    assert press(AMBUSH, "stock:S", "square:b3").move == "Sb3"


def test_a_turn_waits_for_a_second_press_and_other_arrows_stay_open():
    picks = ("stock:S", "tile:NE", "turn:90", "turn:180")
    draft = press(AMBUSH, *picks)
    assert (draft.whole, draft.text, draft.move) == (True, "S/NE180", None)
    assert press(AMBUSH, *picks, "turn:180").move == "S/NE180"


def test_a_change_of_mind_is_never_sent_unseen():
    draft = press(AMBUSH, "stock:S", "tile:NE", "square:b3")
    assert (draft.text, draft.move) == ("Sb3", None)


def test_an_order_waits_to_be_sealed_unless_it_ends_on_a_button():
    draft = press(ORDERS, "square:d2", "stock:W", "square:e7", sealing=True)
    assert (draft.text, draft.move) == ("d2,We7", None)
    assert press(ORDERS, "square:d2", "button:seal", sealing=True).move == "d2"


def test_back_and_a_second_press_both_undo_a_pick():
    assert press(AMBUSH, "stock:S", "tile:NE", "back").text == "S"
    assert press(AMBUSH, "stock:S", "stock:S") == Draft()
    assert press(AMBUSH, "back") == Draft()


@pytest.mark.parametrize("junk", ["", "stock:L", "|||", "\0", "square:b3", "x" * 10_000])
def test_what_is_not_on_offer_is_ignored(junk):
    assert read_draft(AMBUSH, {"draft": junk, "pick": junk}) == Draft()


def test_a_choice_with_one_option_makes_itself_and_cannot_be_taken_back():
    opening = after("ambush")[0].menu(1)
    assert press(opening, "square:b3").move == "Sb3"
    assert press(opening, "stock:S").text == "S"
    assert press(opening, "tile:NE", "back", "back").text == "S"


def test_a_move_that_made_itself_is_not_sent_unasked():
    only = Menu(say("Pick"), (Choice("square", "a1", "Aa1", say("The only square")),))
    assert press(only, "junk").move is None
    assert press(only, "square:a1").move == "Aa1"


def test_arrows_are_one_press_away_where_only_coasters_can_be_picked():
    menu = after("quicksand")[0].menu(1)
    assert press(menu, "stock:M", "square:b5", "tile:NE|turn:180").text == "Mb5/NE180"
    assert press(AMBUSH, "stock:S", "tile:NE|turn:180").text == "S"


def test_a_stale_draft_keeps_its_legal_start():
    assert read_draft(AMBUSH, {"draft": "stock:S|square:z9|tile:NE"}).text == "S"


def test_a_posted_move_is_left_for_the_rules_to_judge():
    assert read_draft(AMBUSH, {"move": "nonsense"}).move == "nonsense"


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.key)
def test_pressing_a_moves_choices_spells_it(game):
    position, _ = after(game.key, game.sample)
    menu = position.menu(position.awaited[0])
    moves = list(menu.moves())
    for move in random.Random(1).choices(moves, k=100):
        assert press(menu, *map(pick_name, own_choices(menu, move))).text == move


def test_an_order_shows_its_step_and_its_weapon():
    tokens = [token for sketch in order_sketches(ORDERS, "d2,We7") for token in sketch.tokens]
    assert [(square, piece.shape) for square, piece in tokens] == [("d2", "ant"), ("e7", "water")]
    assert order_sketches(ORDERS, "h8") == ()
