"""The second lessons accept the moves that are good, and refuse tempting ones that are worse.

The engine judges Ambush and Quicksand by pips alone, so no tuning can change its verdicts.
"""

from functools import cache

import pytest

import games
from games.antshouse.state import GRID
from games.bots import Limit, rank_moves
from games.curriculum import STRATEGY, curriculum
from games.engine.moves import Moves
from games.engine.node import PIP

STEPS = {
    str(exercise.title): (exercise, match)
    for game in games.all_games()
    for exercise, match in curriculum(game, STRATEGY)
}


def mistake(title, move):
    exercise, match = STEPS[title]
    return exercise.mistake(match.submit(1, move)[1][0])


@cache
def accepted(title):
    return {move for move in STEPS[title][1].position.menu(1).moves() if not mistake(title, move)}


def best(title, depth):
    """The engine's best moves, and the pips that they win."""
    position = STEPS[title][1].position
    ranked = rank_moves(position, Limit(depth=depth), pips_only=True)
    return {each.best for each in ranked}, ranked[0].score


@pytest.mark.parametrize(
    ("title", "depth", "pips"),
    [
        ("Look at the reply", 3, 1),
        ("Take the far end", 3, 0),
        ("Two threats at once", 5, 1),
        ("Strong, and dear", 2, 3),
        ("Corners, not centres", 2, 2),
        ("Stepping stones", 2, 5),
    ],
)
def test_exactly_the_engines_best_moves_are_accepted(title, depth, pips):
    assert best(title, depth) == (accepted(title), pips)


def test_a_small_threatens_a_medium_at_no_cost_unless_it_completes_a_jump():
    title = "A medium needs a crowd"
    harmless, pips = best(title, 2)
    assert pips == 0
    assert accepted(title) < harmless
    assert "Se3/NW90" not in harmless
    position = STEPS[title][1].position
    for move in accepted(title):
        red_again = position.play({1: move}).position.state._replace(played=position.state.played)
        assert position.game.bot().root(red_again).best_gain(Moves()) >= 2 * PIP


def played(title, red, blue):
    """The position after these orders, in place of the one that the lesson gives Blue."""
    return STEPS[title][1].position.play({1: red, 2: blue}).position


@pytest.mark.parametrize(("step", "ways"), [("a4", 1), ("b4", 2), ("c4", 3)])
def test_a_glass_burns_one_way_forward_so_more_ways_are_safer(step, ways):
    title = "Keep Blue guessing"
    position = played(title, step, "g5")
    forward = [move for move in position.menu(1).moves() if move[1:] == "5"]
    assert len(forward) == ways
    for guess in forward:
        ends = [position.play({1: move, 2: f"g4,G{guess}"}).position for move in forward]
        assert sum(1 not in dict(end.state.ants) for end in ends) == 1
    assert (step in accepted(title)) == (ways == 3)


def test_a_cone_holds_an_ant_that_water_would_wash_back():
    title = "A cone at your back"

    def row(red, blue):
        return GRID.names[dict(played(title, red, blue).state.ants)[1]][1]

    assert [row(step, "g5,Wd5") for step in ("c4", "d4", "e4")] == ["3"] * 3
    assert accepted(title) == {"c4,Cb3", "e4,Cf3", "c3,Wd2", "e3,Wd2"}
    assert {row(red, blue) for red in accepted(title) for blue in ("g5,Wd5", "g5")} == {"4"}


def test_the_glass_stops_every_order_with_which_blue_would_win_the_race():
    title = "Count before you run"
    orders = STEPS[title][1].position.menu(2).moves()
    winning = [blue for blue in orders if played(title, "d3,Wd4", blue).outcome]
    assert "h8" in winning
    assert {red.partition(",")[2] for red in accepted(title)} == {"Gh8"}
    assert not any(played(title, "c3,Gh8", blue).outcome for blue in winning)


def test_no_one_glass_guards_the_step_home_and_the_ways_in_by_water():
    title = "The side door"
    assert accepted(title) == {"c2,Wd3", "e2,Wd3"}
    for guess in ("b1", "d1", "f1", "c2", "e2"):
        wins = {
            red for red in (*accepted(title), "d1") if played(title, red, f"g6,G{guess}").outcome
        }
        assert len(wins) >= 2
        assert ("d1" in wins) == (guess != "d1")


@pytest.mark.parametrize(
    ("title", "move", "words"),
    [
        ("Look at the reply", "Sc4", "Now Blue can"),
        ("Look at the reply", "Sf6", "captures nothing"),
        ("Take the far end", "Sf6", "play on c6 and capture your pyramid on b5"),
        ("Two threats at once", "Sa4", "can get away"),
        ("Strong, and dear", "c2-f2/NE90", "jump from f1 and capture your pyramid on f2"),
        ("A medium needs a crowd", "Se3/NW90", "capture your pyramid on e3"),
        ("A medium needs a crowd", "Lf1/NW90", "Place a small"),
        ("A medium needs a crowd", "Sa6/NW90", "beside the medium"),
        ("Corners, not centres", "a3-c3-e5/NE90", "capture your pyramid on e5"),
        ("Stepping stones", "e2-c4-a2/NE90", "only 3 pips"),
        ("Keep Blue guessing", "b4", "only 2 ways"),
        ("Keep Blue guessing", "c3", "further up"),
        ("A cone at your back", "d4", "Add a cone"),
        ("A cone at your back", "c4,Cc3", "would be washed to"),
        ("A cone at your back", "d4,Wc3", "duel"),
        ("Count before you run", "d3,Wd4", "could not outrun"),
        ("Count before you run", "c3,Gh7", "only one square"),
        ("Count before you run", "c3,Wh8", "only holds Blue up"),
        ("The side door", "d1", "was burnt"),
        ("The side door", "c2", "not home"),
        ("The side door", "c2,Wc3", "b1 or f1"),
    ],
)
def test_a_tempting_move_is_refused_with_its_reason(title, move, words):
    assert words in str(mistake(title, move))
