import pytest

from games import IllegalMove, game
from games.ambush.notation import read_stack
from tests.games.alternating import after, play

#: Fourteen turns each that capture nothing, and leave each player one large.
QUIET = " ".join(f"{size}a1 {size}f6" for size in "SSSSSMMMMMLLLL")


@pytest.mark.parametrize(
    ("top_first", "strength"),
    {"MS": 2, "LMS": 3, "SM": 3, "SML": 6, "SMS": 3, "SSM": 4, "LSM": 3}.items(),
)
def test_strength_is_the_visible_pips(top_first, strength):
    assert read_stack(f"1{top_first}").strength == strength


def test_the_game_runs_until_both_stashes_are_empty():
    assert after("ambush", f"{QUIET} La1").outcome is None


def test_equal_pips_is_a_draw():
    reason, phrase, winners = after("ambush", f"{QUIET} La1 Lf6").outcome
    assert (reason, str(phrase), winners) == ("tie", "The score is level at 0 to 0", ())


def test_more_pips_wins():
    moves = QUIET.removesuffix("Lf6") + "Ld5 Le5 Lf5"
    reason, phrase, winners = after("ambush", moves).outcome
    assert (reason, str(phrase), winners) == ("pips", "Blue captured more pips: 3 to 0", (2,))


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("mB3", "Mb3"),
        (" M b3\n", "Mb3"),
        ("s/ne270°", "S/NE270"),
        ("l / Sw\xa090 º ~", "L/SW90~"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, canonical):
    assert game("ambush").spell(typed) == canonical


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("", "Ma1", "No medium is free: use the small on top of one first"),
        ("Sa1 Sf6", "L/NE90", "No large is free: use the medium on top of one first"),
        (QUIET, "Sa1", "You have no small left"),
        ("", "Sg1", "There is no square g1"),
        ("", "Sa7", "There is no square a7"),
        ("Sa1", "Sa1", "The stack on a1 is your opponent's"),
        ("", "S/SW45", "A coaster turns by 90, 180 or 270 degrees"),
        ("S/SW90", "S/SW180", "Coaster SW was just turned, so it is locked"),
        ("Sb2 Sc2 Se1 Sa6", "S/SE90~", "You can yield only when the order of the captures"),
    ],
)
def test_a_refusal_says_why(moves, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(after("ambush", moves), move)
