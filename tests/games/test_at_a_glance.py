"""What a game says about itself for a reader in a hurry, and for a player who waits."""

import pytest

from games import Match, Position, Who, game, say, say_count
from games.records import follow, write
from games.scene import Piece
from tests.fourth_game.three_in_a_row import ThreeInARow


def after(key, moves, *seats, **options):
    return follow(Position.start(game(key), *seats, **options), moves).position


def told(position):
    standing = position.standing()
    labels = [str(gauge.label) for gauge in standing.gauges]
    return standing.leaders, str(standing.lead), labels, str(standing.ending)


@pytest.mark.parametrize(
    ("key", "written", "words"),
    [
        ("ambush", "1:Mb3", "Place a medium on b3"),
        (
            "ambush",
            "2:S/NE270~",
            "Pay a small to turn coaster NE by 270°, and let the opponent capture first",
        ),
        ("quicksand", "1:Lc3/SW90", "Place a large on c3, then turn coaster SW by 90°"),
        ("quicksand", "a1-c1-c3", "Jump from a1 to c1, c3"),
        ("antshouse", "1:Ad1", "Set a new ant on d1"),
        ("antshouse", "a2", "Step to a2"),
        ("antshouse", "-", "No step"),
        ("antshouse", "-,Ga2", "Aim a glass at a2"),
        ("antshouse", "2:Pe3", "Move the ant to e3"),
        ("antshouse", "2:scissors", "Scissors"),
        ("antshouse", "1,3:leave", "Red, Green leave the game"),
        ("antshouse", "draw", "The players agreed to a draw"),
        ("antshouse", "abort", "The game was called off"),
    ],
)
def test_a_move_in_words(key, written, words):
    assert str(Position.start(game(key)).in_words(written)) == words


def test_a_departure_tells_its_cause_but_is_written_the_same():
    match = Match(Position.start(game("antshouse"), 3))
    (plain,), (late,) = match.leave([2])[1], match.leave([2], "timeout")[1]
    assert str(late.events[0].phrase) == "Blue runs out of time"
    assert (late.moves, late.position) == (plain.moves, plain.position)


def test_ambush_stands_by_pips_and_turns_left():
    before, position = after("ambush", "Sa1 Sb1"), after("ambush", "Sa1 Sb1 Sc1")
    assert told(before) == ((), "Nobody leads", ["0 pips", "0 pips"], "28 turns left")
    assert told(position) == ((1,), "Red leads by 1", ["1 pip", "0 pips"], "27 turns left")
    assert position.captures_since(before) == ((1, Piece("pyramid", 2, 1)),)
    assert position.captures_since(position) == ()


def test_quicksand_stands_by_pips_against_fifteen():
    position = after("quicksand", "Sa1/NE90 Lb1/NE90 a1-c1/NE90")
    labels = ["3 of 15 pips", "0 of 15 pips"]
    assert told(position) == ((1,), "Red leads by 3", labels, "First to 15 pips wins")


def test_antshouse_stands_by_steps_to_go():
    position = after("antshouse", "1:b2 2:g7 3:b8 4:g2,Gg7 4:leave", 4, start="corners")
    labels = ["13 steps to go", "14 steps to go", "14 steps to go"]
    assert told(position) == ((1,), "Red leads by 1", labels, "First home with a load wins")
    position = after("antshouse", "1:b2 2:g7 3:b8", 3, start="corners", route="one-way")
    labels = ["6 steps to go", "6 steps to go", "7 steps to go"]
    assert told(position) == ((1, 2), "Red and Blue lead by 1", labels, "First to the goal wins")


def test_a_laden_ant_counts_its_steps_home():
    moves = "1:Aa1 2:Ah8 " + " ".join(f"1:a{n} 2:{'hg'[n % 2]}7" for n in (*range(2, 9), 7))
    gauge = after("antshouse", moves).standing().gauges[0]
    assert (gauge.value, gauge.target, str(gauge.label)) == (8, 14, "6 steps to go")


def test_a_round_lasts_through_its_duel_and_push():
    meeting = "1:Ad1 2:Ad8 1:d2 2:d7 1:d3 2:d6 1:d4 2:d5 1:e4 2:e4 1:paper 2:rock"
    assert (after("antshouse", meeting).round, after("antshouse", f"{meeting} 1:Pe5").round) == (
        4,
        5,
    )
    assert after("ambush", "Sa1").round is None


def test_a_waiting_seat_may_prepare_a_move_in_ambush():
    position = after("ambush", "S/NE90")
    moves = set(position.provisional_menu(1).moves())
    assert {"Sa1", "Ma1", "S/NE90"} <= moves
    assert "La1" not in moves
    assert position.provisional_menu(2) is None
    assert position.leave([2]).position.provisional_menu(1) is None


def test_a_waiting_seat_may_prepare_a_jump_in_quicksand():
    moves = set(after("quicksand", "Sa1/NE90 Lb1/NE90 Sf1/NE90").provisional_menu(1).moves())
    assert {"a1-c1/SW90", "Lc3/NE90"} <= moves
    assert "b1-a1/SW90" not in moves


def test_a_game_that_says_nothing_gets_plain_defaults():
    position = Position.start(ThreeInARow())
    rules = position.game
    assert (position.standing(), position.provisional_menu(2)) == (None, None)
    assert str(position.in_words("1:b2")) == "b2"
    assert (rules.allows_takebacks, rules.is_reviewable, rules.numbers_moves) == (True,) * 3
    assert not rules.is_narrated


def test_one_trait_can_differ_from_the_rest():
    class Seated(ThreeInARow):
        numbers_moves = False

    turn = Position.start(Seated()).play({1: "b2"})
    assert write(turn.position, [turn.moves], {}).endswith("\n1:b2\n")
    assert turn.position.game.allows_takebacks


def test_a_phrase_gives_its_seats_apart_from_its_text():
    inner = say_count("{who} runs", "{who} run", 2, who=(Who(1), Who(3)))
    parts = list(say("{{{inner}}} at {square}", inner=inner, square="{a1}").parts())
    assert parts == ["{", Who(1), ", ", Who(3), " run", "}", " at ", "{a1}"]
