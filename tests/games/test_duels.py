"""The match loop, and the baseline player that bots are measured against."""

from collections import Counter
from random import Random

import pytest

from games import Position, game
from games.bots.duel import duel, polls
from games.bots.lookahead import look_ahead
from games.records import follow, read_one
from tests.fourth_game.three_in_a_row import ThreeInARow
from tests.games.playouts import playout

START = Position.start(ThreeInARow())


def first_move(position, seat, rng):
    return next(position.menu(seat).moves())


def test_the_players_swap_seats():
    # Filling the board in reading order gives the first seat a diagonal.
    assert list(duel(START, (first_move, first_move), games=3)) == [0, 1, 0]


def test_a_win_that_the_players_share_is_a_draw():
    def straight_ahead(position, seat, rng):
        file, step = ("a", 1) if seat == 1 else ("h", -1)
        ranks = [int(square[1]) for square in position.scene().piles if square[0] == file]
        return f"{file}{ranks[0] + step}" if ranks else ("Aa1", "Ah8")[seat - 1]

    start = Position.start(game("antshouse"), route="one-way")
    assert list(duel(start, (straight_ahead, straight_ahead), games=1)) == [None]


def test_each_move_gets_a_fresh_allowance():
    budget = polls(2)
    for time_up in (budget(), budget()):
        assert [time_up() for _ in range(4)] == [False, False, True, True]


@pytest.mark.parametrize(("moves", "best"), [("a1 a2 b1 b2", "c1"), ("a1 b2 b1", "c1")])
def test_lookahead_wins_or_else_blocks(moves, best):
    position = follow(START, moves).position
    assert {look_ahead(position, *position.awaited, Random(seed)) for seed in range(9)} == {best}


def test_lookahead_breaks_ties_evenly():
    openings = Counter(look_ahead(START, 1, Random(seed)) for seed in range(450))
    assert len(openings) == 9
    assert min(openings.values()) > 25


def worth(position, seat, depth):
    """Plain minimax, with no short cut."""
    if outcome := position.outcome:
        return 100 * (2 * (seat in outcome.winners) - 1) if outcome.winners else 0
    if not depth:
        return position.scores[seat - 1] - position.scores[2 - seat]
    (mover,) = position.awaited
    after = {position.play({mover: move}).position for move in position.menu(mover).moves()}
    return (max if mover == seat else min)(worth(each, seat, depth - 1) for each in after)


@pytest.mark.parametrize("played", [20, 25, 28])
def test_lookahead_agrees_with_plain_minimax_in_ambush(played):
    position = playout(Position.start(game("ambush")), 0, played)[-1].position
    (seat,) = position.awaited
    after = position.play({seat: look_ahead(position, seat, Random(0))}).position
    assert worth(after, seat, 1) == worth(position, seat, 2)


def test_lookahead_takes_a_capture_and_turns_away_from_the_answer_in_quicksand():
    position = read_one('[Game "quicksand"] Sa1/NE90 Lb2/NE90 Sf1/NE90 Sd4/SE180').position
    for seed in range(3):
        after = position.play({1: look_ahead(position, 1, Random(seed))}).position
        assert worth(after, 1, 1) == 3
