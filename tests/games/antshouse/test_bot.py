"""The bot finds the one right move, keeps to the rules, and gets stronger by level."""

from random import Random

import pytest

from games import Position
from games.antshouse.bot.candidates import candidates
from games.antshouse.notation import write_order
from games.bots import choose_move
from games.bots.duel import duel, player, polls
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


@pytest.mark.parametrize("start", ["sides", "corners"])
@pytest.mark.parametrize("route", ["return", "one-way"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_and_every_searched_order_is_legal_in_every_variant(seats, route, start):
    at, rng = Position.start(ANTSHOUSE, seats, route=route, start=start), Random(seats)
    while not at.outcome and at.state.round < 15:
        if at.state.phase == "orders":
            seat = rng.choice(at.awaited)
            searched = set(map(write_order, candidates(at.state, seat)))
            assert searched <= set(at.menu(seat).moves())
        levels = {seat: rng.choice(["random", "easy", "medium", "hard"]) for seat in at.awaited}
        moves = {seat: choose_move(at, seat, levels[seat], rng, polls(4)()) for seat in levels}
        at = at.play(moves).position


@pytest.mark.parametrize(
    ("stronger", "weaker"), [("easy", "random"), ("medium", "easy"), ("hard", "medium")]
)
def test_each_level_beats_the_one_below(stronger, weaker):
    players = tuple(player(ANTSHOUSE, level, polls(50)) for level in (stronger, weaker))
    results = list(duel(Position.start(ANTSHOUSE), players, games=10))
    assert results.count(0) + results.count(None) / 2 >= 6
