"""Which of a game's mistakes its review shows."""

from icehouse.study.judging import Judgement, judge
from icehouse.study.reviews import LEAST_LOSS, costliest
from icehouse.study.sources import position_at
from tests.support.self_play import bare_moves, self_play


def reviewed(key, seed, seat):
    record = self_play(key, seed, ("casual", "steady"))
    moves = list(enumerate(bare_moves(record), 1))[seat - 1 :: 2]
    return [judge(ply, position_at(record, ply - 1), move, bool) for ply, move in moves]


def test_in_a_rout_the_move_that_lost_the_lead_shows_though_later_ones_lost_more():
    own = reviewed("ambush", 4, seat=1)
    mistakes = [each for each in own if each.loss >= LEAST_LOSS]
    first, last = mistakes[0], mistakes[-1]
    assert first.lead + first.loss > -1, "The game was level"
    assert last.lead + last.loss < -10, "The game was long lost"
    assert sum(each.loss > first.loss for each in mistakes) >= 5
    assert (first in costliest(own), last in costliest(own)) == (True, False)


def test_one_point_that_decides_a_close_game_is_not_crowded_out():
    swings = [Judgement(ply, 2, 3, ("Sa1",), lead=-1) for ply in range(2, 20, 2)]
    decider = Judgement(30, 2, 1, ("Sa1",), lead=0.5)
    assert costliest([*swings, decider]) == [*swings[:4], decider]


def test_a_review_without_leads_shows_the_largest_losses():
    losses = [1, 29, 0.5, 3, 28, 2, 4]
    old = [Judgement(ply, 1, loss, ("Sa1",)) for ply, loss in enumerate(losses)]
    assert [each.loss for each in costliest(old)] == [29, 3, 28, 2, 4]
