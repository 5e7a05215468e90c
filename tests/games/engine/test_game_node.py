"""A game in plain Python, searched through `GameNode`."""

from functools import cache
from random import Random

import pytest

from games import Position, game
from games.ambush import Ambush
from games.bots import (
    GameNode,
    Limit,
    NodeBot,
    analyse,
    choose_move,
    compare_move,
    ladder,
    rank_moves,
)
from games.bots.duel import duel, player, polls
from games.records import follow
from tests.fourth_game.three_in_a_row import ThreeInARow
from tests.games.playouts import playout


class Bare(ThreeInARow):
    """It writes no node of its own."""

    def bot(self):
        return NodeBot(self)


class Misere(ThreeInARow):
    """A line loses, so a game ends with the winner to move."""

    def outcome(self, state):
        outcome = super().outcome(state)
        return outcome and outcome._replace(winners=tuple(3 - seat for seat in outcome.winners))


class PlainAmbush(Ambush):
    def bot(self):
        return NodeBot(self)


def after(rules, moves):
    return follow(Position.start(rules), moves).position


@cache
def minimax(position):
    """For the first seat: 30 for a win, less a hundredth for each turn of the game."""
    if outcome := position.outcome:
        return {(): 0, (1,): 1, (2,): -1}[outcome.winners] * (30 - len(position.state) / 100)
    (seat,) = position.awaited
    values = (minimax(position.play({seat: move}).position) for move in position.menu(seat).moves())
    return max(values) if seat == 1 else min(values)


@pytest.mark.parametrize("rules", [ThreeInARow(), Bare(), Misere()], ids=type)
def test_every_moves_score_is_that_of_plain_minimax(rules):
    games = (playout(Position.start(rules), seed, 9) for seed in range(6))
    for position in (turn.position for turns in games for turn in turns[3:-1]):
        (seat,) = position.awaited
        for move in position.menu(seat).moves():
            value = minimax(position.play({seat: move}).position) * (1 if seat == 1 else -1)
            if value:
                value += len(position.state) / (100 if value > 0 else -100)
            found = compare_move(position, move, Limit(depth=9)).played
            assert found.score == pytest.approx(value), (position.state, move)


def test_a_node_that_counts_the_turns_left_lets_a_draw_be_proved():
    found = analyse(after(ThreeInARow(), "b2 a1"), Limit(nodes=100_000))
    assert (found.score, found.is_exact) == (0, True)
    assert after(ThreeInARow(), f"b2 a1 {' '.join(found.line)}").outcome.reason == "full"
    assert not analyse(after(Bare(), "b2 a1"), Limit(depth=7)).is_exact


def test_prospects_guide_a_short_search_unless_only_points_count():
    start, limit = Position.start(ThreeInARow()), Limit(depth=1)
    assert [(each.best, each.score) for each in rank_moves(start, limit)] == [("b2", 2)]
    assert {each.score for each in rank_moves(start, limit, 9, pips_only=True)} == {0}


def test_captures_are_counted_as_the_games_own_node_counts_them():
    def scores(rules):
        ranked = rank_moves(after(rules, "Sa1 Sb1"), Limit(depth=1), 0.5, pips_only=True)
        return {each.best: each.score for each in ranked}

    assert scores(PlainAmbush()) == scores(game("ambush")) == {"Sc1": 1, "Mc1": 1}


def test_no_lead_is_taken_for_a_win():
    class Boastful(GameNode):
        def lead(self):
            return 1000 if self.seat == 1 else -1000

        prospects = lead

    position = after(ThreeInARow(), "b2 a1")
    found = NodeBot(position.game, Boastful).analyse(position.state, Limit(depth=1))
    assert (found.score, found.is_exact) == (29, False)


def test_a_slow_node_is_not_searched_on_once_time_is_up():
    assert analyse(Position.start(Bare()), Limit(time_up=lambda: True)).nodes == 1


def test_every_level_takes_a_win():
    position = after(ThreeInARow(), "a1 a2 b1 b2")
    for level in ladder(position.game):
        assert choose_move(position, 1, level, Random(0), lambda: False) == "c1"


@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_a_level_beats_a_lower_one(stronger, weaker):
    start = Position.start(ThreeInARow())
    players = tuple(player(start.game, level, polls(500)) for level in (stronger, weaker))
    winners = list(duel(start, players, 20))
    assert winners.count(0) > 2 * winners.count(1)


def test_a_game_whose_seats_do_not_move_in_turn_is_refused():
    antshouse = game("antshouse")
    with pytest.raises(ValueError, match="two seats that move in turn"):
        NodeBot(antshouse).analyse(Position.start(antshouse).state, Limit(depth=1))
