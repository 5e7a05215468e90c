"""Pairing and scoring, over seeded events with withdrawals, forfeits and shared wins."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from icehouse.clubs.pairing import round_robin, round_robin_length, swiss
from icehouse.clubs.scoring import Bout, standings

VERDICTS = ["first", "first", "second", "second", "draw", "none"]


def lead_in_firsts(pairs):
    lead = Counter()
    for first, second in pairs:
        if second is not None:
            lead.update({first: 1, second: -1})
    return lead


@pytest.mark.parametrize("size", [*range(2, 14), 40, 199, 200])
def test_a_round_robin_meets_everyone_once_in_each_seat(size):
    entrants, length = list(range(1, size + 1)), round_robin_length(size)
    rounds = [round_robin(entrants, number) for number in range(1, 2 * length + 1)]
    assert all(sorted(filter(None, sum(pairs, ()))) == entrants for pairs in rounds)
    once = [pair for pairs in rounds[:length] for pair in pairs]
    games = [pair for pair in once if pair[1]]
    assert sorted(tuple(sorted(pair)) for pair in games) == list(combinations(entrants, 2))
    assert sorted(first for first, second in once if not second) == entrants * (size % 2)
    assert max(map(abs, lead_in_firsts(once).values())) <= 1
    again = {pair for pairs in rounds[length:] for pair in pairs if pair[1]}
    assert again == {(second, first) for first, second in games}


@pytest.mark.parametrize("size", [*range(2, 14), 33, 64, 200])
def test_a_swiss_repeats_no_pairing_or_bye_and_balances_seats(size):
    rng, entrants, bouts, gone = Random(size), list(range(1, size + 1)), [], set()
    for number in range(1, 6):
        table = standings(entrants, bouts, is_swiss=True)
        playing = [each for each in table if each.entrant not in gone]
        if (pairs := swiss(playing, bouts)) is None:
            assert len(playing) < 2 * number
            break
        assert sorted(filter(None, sum(pairs, ()))) == sorted(each.entrant for each in playing)
        bouts += [Bout(*pair, rng.choice(VERDICTS) if pair[1] else "first") for pair in pairs]
        gone.update(rng.sample(entrants, size // 12))
        entrants += [len(entrants) + 1] * (number == 2)
    assert len({frozenset(bout[:2]) for bout in bouts}) == len(bouts)
    assert max(map(abs, lead_in_firsts(bout[:2] for bout in bouts).values())) <= 2
    handed_out = sum(bout.verdict != "none" for bout in bouts)
    assert sum(each.points for each in standings(entrants, bouts, is_swiss=True)) == handed_out


def test_a_swiss_pairs_leaders_together_and_gives_the_bye_to_the_last():
    bouts = [Bout(1, 2, "first"), Bout(4, 3, "second"), Bout(5, 6, "draw"), Bout(7, None, "first")]
    playing = [each for each in standings(range(1, 8), bouts, is_swiss=True) if each.entrant != 7]
    assert swiss(playing, bouts)[0] == (3, 1)
    assert swiss(playing[:-1], bouts)[-1] == (playing[-2].entrant, None)


def test_a_swiss_ends_when_no_pairing_is_left():
    bouts = [Bout(1, 2, "draw")]
    assert swiss(standings([1, 2], bouts, is_swiss=True), bouts) is None


def test_ties_are_broken_by_strength_then_pips_and_otherwise_shared():
    circle = [Bout(1, 2, "first", (3, 0)), Bout(2, 3, "first", (9, 0)), Bout(3, 1, "first", (3, 0))]
    ranks = [(each.entrant, each.rank) for each in standings([1, 2, 3], circle, is_swiss=False)]
    assert ranks == [(2, 1), (1, 2), (3, 2)]
    chain = [Bout(1, 2, "first", (9, 0)), Bout(3, 1, "first", (1, 0))]
    best = standings([1, 2, 3], chain, is_swiss=False)[0]
    assert (best.entrant, best.points, best.strength) == (3, 1, 1)
