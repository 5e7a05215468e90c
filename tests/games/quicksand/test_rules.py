from random import Random

import pytest

from games import IllegalMove, game
from games.coasters import GRID
from tests.games.alternating import menu, play, running_positions
from tests.games.quicksand.boards import position_with

EMPTY, SOME = (0, 0, 0), (1, 1, 1)


def ending(position, move):
    outcome = play(position, move).position.outcome
    return outcome and (outcome.reason, str(outcome.phrase), outcome.winners)


def test_fifteen_pips_win_at_once():
    position = position_with("a1=1S b1=2L", score=12)
    assert ending(position, "a1-c1") == ("pips", "Red has captured 15 pips", (1,))


def test_a_turn_written_after_a_winning_jump_is_dropped():
    turn = play(position_with("a1=1S b1=2L", score=12), "a1-c1/SW90")
    assert (turn.moves, turn.position.as_json()["board"]) == (("1:a1-c1",), {"c1": "1S"})


def test_a_player_with_no_move_loses():
    position = position_with("f6=2L", reserves=(SOME, EMPTY))
    assert ending(position, "Sa1/SW90") == ("stuck", "Blue can neither place nor jump", (1,))


def test_a_player_with_only_a_jump_plays_on():
    assert ending(position_with("f6=2L", reserves=(SOME, EMPTY)), "Se6/SW90") is None


def test_the_hundredth_quiet_turn_draws():
    assert ending(position_with("", quiet=98), "Sa1/SW90") is None
    assert ending(position_with("", quiet=99), "Sa1/SW90") == (
        "quiet",
        "A hundred turns went by without a capture",
        (),
    )


def test_the_hundredth_quiet_turn_wins_if_it_leaves_no_move():
    position = position_with("f6=2L", reserves=(SOME, EMPTY), quiet=99)
    assert ending(position, "Sa1/SW90") == ("stuck", "Blue can neither place nor jump", (1,))


def test_only_a_scoring_jump_starts_the_count_again():
    position = position_with("a1=1S b1=2S a2=1S", quiet=99)
    assert play(position, "a1-c1/NE90").position.state.quiet == 0
    assert ending(position, "a1-a3/NE90")[0] == "quiet"


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("lC3/sw90", "Lc3/SW90"),
        (" L c3 / SW 90° ", "Lc3/SW90"),
        ("A1–C1—C3−E3/ne180", "a1-c1-c3-e3/NE180"),
        ("a1 ‑ c1", "a1-c1"),
    ],
)
def test_a_move_may_be_typed_loosely(typed, canonical):
    assert game("quicksand").spell(typed) == canonical


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        ("", "Ma1/NE90", "You have no medium left"),
        ("", "Sa0/NE90", "There is no square a0"),
        ("a1=2S", "Sa1/NE90", "must land on an empty square, and a1 is taken"),
        ("", "Sa1", "Finish the move by turning a coaster"),
        ("", "Sa1/NE360", "A coaster turns by 90, 180 or 270 degrees"),
        ("a1=1S b1=2S", "a1-c1", "Finish the move by turning a coaster"),
        ("", "a1-c1/NE90", "You have no pyramid on a1"),
        ("a1=2S b1=1S", "a1-c1/NE90", "You have no pyramid on a1"),
        ("e1=1S f1=2S", "e1-g1/NE90", "There is no square g1"),
        ("a1=1S", "a1-b1/NE90", "a1-b1 is not a hop"),
        ("a1=1S b1=2S", "a1-c2/NE90", "a1-c2 is not a hop"),
        ("a1=1L b1=2S", "a1-d1/NE90", "cannot pass over an empty square, and c1 is empty"),
        ("a1=1S b1=2S c1=2S", "a1-c1/NE90", "must land on an empty square, and c1 is taken"),
        ("a1=1L b1=2S", "a1-c1-a1/NE90", "The pyramid on b1 cannot be jumped twice"),
        ("a1=1S b1=2S c1=2S", "a1-d1/NE90", "A small must jump exactly one pyramid"),
        ("a1=1M b1=2S", "a1-c1/NE90", "A medium must jump exactly two pyramids"),
        ("a1=1L b1=2S c1=2S d1=2S e1=2S", "a1-f1/NE90", "A large may jump at most three"),
    ],
)
def test_a_refusal_says_why(board, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(position_with(board, reserves=((1, 0, 1), SOME)), move)


def test_a_jump_is_faulted_exactly_when_the_menu_lacks_it():
    rng, sound = Random(0), 0
    for position in running_positions("quicksand", 4):
        offered = menu(position)
        for _ in range(60):
            path = [rng.choice(list(position.as_json()["board"]))]
            for _ in range(rng.choice((1, 1, 2, 3))):
                step = rng.choice((1, 5, 6, 7)) * rng.choice((-3, -2, 2, 3))
                path.append(GRID.names[(GRID.squares[path[-1]] + step) % 36])
            jump = "-".join(path)
            legal = bool(offered.trace(jump) or offered.trace(f"{jump}/NE90"))
            reason = position.game.objection(position.state, position.state.mover, jump)
            assert str(reason).startswith("Finish the move") == legal
            sound += legal
    assert sound > 20
