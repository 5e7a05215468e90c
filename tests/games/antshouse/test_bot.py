"""The bot finds the one right move, keeps to the rules, and gets stronger by level."""

from dataclasses import replace
from random import Random

import pytest

from games import Position
from games.antshouse.bot.candidates import better_steps, candidates
from games.antshouse.notation import write_aim, write_order
from games.bots import LEVELS, choose_move
from games.bots.duel import duel, player, polls
from games.match import Match
from games.records import follow
from tests.games.antshouse.helpers import ANTSHOUSE, position

UNARMED = (0, 0, 0)


def choices(at, level, seeds=5):
    return {choose_move(at, 1, level, Random(seed), polls(150)()) for seed in range(seeds)}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_burns_an_ant_that_has_only_one_way_to_win(level):
    at = position({"d4": "1A", "h7": "2A*", "g8": "1C"}, arsenals=((0, 0, 1), UNARMED))
    assert {move.partition(",")[2] for move in choices(at, level)} == {"Gh8"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_rides_its_water_home(level):
    at = position({"d3": "1A*", "h6": "2A*"}, arsenals=((0, 1, 0), UNARMED))
    for move in choices(at, level):
        assert at.play({1: move, 2: "h7"}).position.outcome.winners == (1,)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_burns_the_cone_that_keeps_it_from_having_an_ant(level):
    at = position({"a1": "2C", "g7": "2A"}, arsenals=((0, 0, 2), UNARMED), start="corners")
    assert choices(at, level) == {"-,Ga1"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_goes_round_a_wall(level):
    wall = dict.fromkeys(["a5", "b5", "c5", "d5"], "2C")
    at = position({"c4": "1A", "h8": "2A", **wall}, arsenals=(UNARMED, UNARMED))
    assert choices(at, level) == {"d4"}


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_pushes_a_loser_away_from_its_finish(level):
    at = follow(position({"d6": "1A", "e6": "2A*"}), "1:d7 2:d7 1:paper 2:rock").position
    assert choices(at, level) <= {"Pc6", "Pd6", "Pe6"}


def test_hard_washes_back_a_rival_that_would_tie_the_race():
    # Red cannot ride its water: the cone on b3 lies where it would have to land.
    at = position({"a3": "1A*", "e6": "2A*", "b2": "2C", "b3": "2C"}, arsenals=((0, 1, 0), UNARMED))
    assert choices(at, "hard") == {"a2,We8"}


def test_hard_cannot_be_predicted_where_a_glass_waits():
    at = position({"d2": "1A*", "h2": "2A*"}, arsenals=(UNARMED, (0, 0, 4)))
    assert choices(at, "hard", seeds=15) == {"c1", "d1", "e1"}


def test_hard_has_a_sensible_answer_with_no_time_at_all():
    at = position({"d4": "1A", "h8": "2A"})
    assert choose_move(at, 1, "hard", Random(0), lambda: True) in {"c5", "d5", "e5"}


def arming(board, steps, *aims, **setup):
    """An open game in which the `steps` are fixed, and `aims` have been set down in turn."""
    at = position(board, weapons="open", **setup)
    match = Match(replace(at, state=at.state._replace(phase="steps")))
    for move in (*steps, *aims):
        match, _ = match.submit(match.waiting[0], move)
    return match


def endings(match, level, seeds=5):
    """The matches that follow a level's open weapon."""
    (seat,) = match.waiting
    at, fixed = match.position, match.fixed_move(seat)
    moves = {choose_move(at, seat, level, Random(n), polls(9)(), fixed) for n in range(seeds)}
    return [match.submit(seat, move)[0] for move in moves]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_washes_itself_clear_of_an_open_glass(level):
    stocks = ((0, 0, 1), (0, 1, 0))
    match = arming({"a2": "1A", "e6": "2A*"}, ("a3", "e7"), "Ge7", arsenals=stocks)
    assert {after.position.outcome.winners for after in endings(match, level)} == {(2,)}


def test_hard_reads_an_open_water_and_burns_the_ant_where_it_lands():
    stocks = ((0, 1, 0), (0, 0, 1))
    match = arming({"a3": "1A*", "e7": "2A"}, ("b2", "e6"), "Wc3", arsenals=stocks)
    assert [after.position.as_json()["board"] for after in endings(match, "hard")] == [{"e6": "2A"}]


def test_hard_shields_its_winning_step_with_an_open_cone():
    stocks = ((1, 0, 0), (0, 0, 4))
    match = arming({"b2": "1A*", "e7": "2A"}, ("a1", "e6"), arsenals=stocks, start="corners")
    assert [after.position.as_json()["aimed"] for after in endings(match, "hard")] == [{"a1": "1C"}]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_it_sets_down_a_legal_weapon_without_being_told_its_step(level):
    at = arming({"d4": "1A", "e6": "2A*"}, ("d5", "e7"), "Ge7").position
    moves = {choose_move(at, 2, level, Random(seed), polls(9)()) for seed in range(10)}
    assert moves <= set(at.menu(2).moves())


def test_hard_leaves_it_to_nobody_else_to_stop_a_winner():
    board = {"d3": "1A", "g7": "2A*", "b6": "3A", "g3": "4A"}
    at = position(board, seats=4, start="corners", arsenals=((0, 0, 2),) * 4)
    assert {move.partition(",")[2] for move in choices(at, "hard")} == {"Gh8"}


def test_hard_never_closes_the_last_gap_in_a_wall():
    wall = dict.fromkeys(["a5", "b5", "c5", "d5", "f5", "g5", "h5"], "1C")
    at = position({"a6": "1A", "e7": "2A", **wall}, arsenals=((1, 0, 0), UNARMED))
    assert not any("C" in move for move in choices(at, "hard"))


def test_hard_gives_up_waiting_beside_a_guarded_corner():
    at = position({"b2": "1A*", "e7": "2A"}, arsenals=(UNARMED, (0, 0, 1)), start="corners")
    late = replace(at, state=at.state._replace(round=100))
    assert "a1" not in choices(at, "hard")
    assert choices(late, "hard") == {"a1"}


@pytest.mark.parametrize("weapons", ["sealed", "open"])
@pytest.mark.parametrize("start", ["sides", "corners"])
@pytest.mark.parametrize("route", ["return", "one-way"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_and_every_weighed_order_is_legal_in_every_variant(
    seats, route, start, weapons
):
    match = Match(Position.start(ANTSHOUSE, seats, route=route, start=start, weapons=weapons))
    rng = Random(seats)
    while not (at := match.position).outcome and at.state.round < 15:
        seat = match.waiting[0]
        if at.state.phase in ("orders", "weapons") and seat == at.awaited[0]:
            orders = candidates(at.state, seat, better_steps(at.state, seat, slack=1))
            is_open = at.state.weapons_are_open
            for order in orders:
                assert at.menu(seat).trace(write_aim(order.aim) if is_open else write_order(order))
        move = choose_move(at, seat, rng.choice(LEVELS), rng, polls(4)(), match.fixed_move(seat))
        match, _ = match.submit(seat, move)


@pytest.mark.parametrize(("start", "weapons"), [("sides", "sealed"), ("corners", "open")])
@pytest.mark.parametrize(
    ("stronger", "weaker"), [("easy", "random"), ("medium", "easy"), ("hard", "medium")]
)
def test_each_level_beats_the_one_below(stronger, weaker, start, weapons):
    players = tuple(player(ANTSHOUSE, level, polls(50)) for level in (stronger, weaker))
    results = list(duel(Position.start(ANTSHOUSE, start=start, weapons=weapons), players, games=10))
    assert results.count(0) + results.count(None) / 2 >= 6.5
