import pytest

from icehouse.flags.signs import (
    SIGNS,
    Showing,
    Wait,
    new_guests,
    resigning_ahead,
    short_wins,
    stalling,
)

STALL = Wait(250, usual=5, allowed=300, is_last=True, lead=-4)


def games(count, rounds=10, *, same=False, new=False, **fields):
    """Each against another opponent, unless it is the `same` one."""
    met = [frozenset([0 if same else number]) for number in range(count)]
    return [
        Showing(str(n), rounds, opponents=ids, newcomers=ids if new else frozenset(), **fields)
        for n, ids in enumerate(met)
    ]


@pytest.mark.parametrize("sign", SIGNS, ids=lambda sign: sign.name)
def test_ordinary_games_show_nothing(sign):
    assert sign.find([]) == sign.find(games(5, won=True) + games(5, resigned=True, lead=-5)) == []


@pytest.mark.parametrize(
    ("find", "least", "kind"),
    [
        (short_wins, 4, {"rounds": 4, "won": True, "lead": 0}),
        (short_wins, 4, {"rounds": 2, "won": True, "lead": 3}),
        (short_wins, 3, {"rounds": 4, "won": True, "lead": 0, "same": True}),
        (new_guests, 3, {"rounds": 2, "won": True, "lead": 0, "new": True}),
        (new_guests, 4, {"won": True, "lead": 2.9, "new": True}),
        (new_guests, 9, {"won": True, "lead": 3, "new": True}),
        (new_guests, 9, {"won": True, "new": True}),
        (resigning_ahead, 2, {"resigned": True, "lead": 3}),
        (stalling, 2, {"wait": STALL}),
        (stalling, 2, {"wait": STALL._replace(is_last=False)}),
        (stalling, 3, {"wait": STALL._replace(was_away=True)}),
    ],
)
def test_it_takes_so_many_games_and_only_those_are_named(find, least, kind):
    run, others = games(least, **kind), games(10 - least)
    assert find(others + run[1:]) == []
    assert find(others + run) == run


@pytest.mark.parametrize(
    ("find", "kind"),
    [
        (short_wins, {"rounds": 5, "won": True, "lead": 0}),
        (short_wins, {"rounds": 3, "won": True, "lead": 3}),
        (short_wins, {"rounds": 1, "resigned": True, "lead": 0}),
        (new_guests, {"rounds": 1, "won": True, "lead": 0, "new": True, "same": True}),
        (new_guests, {"rounds": 1, "won": True, "lead": 0}),
        (new_guests, {"rounds": 1, "resigned": True, "lead": 0, "new": True}),
        (resigning_ahead, {"resigned": True, "lead": 2.9}),
        (resigning_ahead, {"lead": 9}),
        (stalling, {"wait": STALL, "won": True}),
        (stalling, {"wait": STALL._replace(lead=-2.9)}),
        (stalling, {"wait": STALL._replace(usual=42)}),
        (stalling, {"wait": STALL._replace(allowed=3600)}),
        (stalling, {"wait": STALL._replace(allowed=320, is_last=False)}),
        (stalling, {"wait": STALL._replace(seconds=29, usual=1, allowed=30)}),
    ],
)
def test_no_number_of_these_is_a_sign(find, kind):
    assert find(games(10, **kind)) == []


@pytest.mark.parametrize(("new", "is_flagged"), [(1, False), (2, True)])
def test_at_a_larger_table_most_opponents_must_be_new(new, is_flagged):
    tables = [range(first, first + 3) for first in (0, 3, 6)]
    wins = [
        Showing(str(ids), 1, won=True, opponents=frozenset(ids), newcomers=frozenset(ids[:new]))
        for ids in tables
    ]
    assert bool(new_guests(wins)) == is_flagged


def test_the_longest_wait_is_last_only_if_the_player_left_with_it():
    assert Wait.longest([2, 4, 90], 300, 5, has_left=True) == Wait(90, 3, 304, is_last=True)
    assert not Wait.longest([2, 90, 4], 300, 0, has_left=True).is_last
    assert not Wait.longest([2, 4, 90], 300, 0, has_left=False).is_last
    assert Wait.longest([90], 300, 0, has_left=True).usual == 0
