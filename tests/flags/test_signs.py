import pytest

from icehouse.flags.measures import felt_lead
from icehouse.flags.signs import (
    SIGNS,
    Showing,
    Timing,
    Wait,
    new_guests,
    resigning_ahead,
    short_wins,
    stalling,
)

STALL = Wait(250, usual=5, allowed=300, is_last=True, lead=-4)
DRAG = Wait(120, usual=5, allowed=200, lead=-4, is_drag=True)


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
        (stalling, 3, {"wait": DRAG}),
    ],
)
def test_it_takes_so_many_games_and_only_those_are_named(find, least, kind):
    run, others = games(least, **kind), games(10 - least, won=True)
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
        (stalling, {"wait": STALL._replace(usual=63)}),
        (stalling, {"wait": STALL, "pace": (1.2, 10)}),
        (stalling, {"wait": DRAG._replace(usual=16)}),
        (stalling, {"wait": DRAG._replace(seconds=59, allowed=90)}),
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


@pytest.mark.parametrize("sign", SIGNS, ids=lambda sign: sign.name)
@pytest.mark.parametrize("won", [False, True])
def test_one_game_is_never_a_sign(sign, won):
    assert not sign.find(games(1, 1, new=True, won=won, resigned=not won, lead=99, wait=STALL))


def test_it_takes_more_of_someone_who_resigns_level_games_too():
    thrown = games(3, resigned=True, lead=3)
    level, lost = games(1, resigned=True, lead=-2), games(1, resigned=True, lead=-3)
    assert resigning_ahead(lost + thrown[:2]) == thrown[:2]
    assert resigning_ahead(level + thrown[:2]) == []
    assert resigning_ahead(level + thrown) == thrown


def test_stalls_must_be_a_third_of_the_games_not_won():
    stalls = games(2, wait=STALL)
    assert stalling(games(4) + stalls) == stalls
    assert stalling(games(5) + stalls) == []


def test_the_pace_is_that_of_all_the_games():
    stalls = games(2, wait=STALL, pace=(0.1, 5))
    assert stalling(stalls + games(1, won=True, pace=(1, 20))) == stalls
    assert stalling(stalls + games(1, won=True, pace=(4, 20))) == []


@pytest.mark.parametrize(
    ("engine", "board", "felt"), [(1, 4, 4), (5, 1, 5), (-1, -4, -4), (-9, 4, -9), (0, 4, 0)]
)
def test_the_board_counts_unless_the_engine_disagrees(engine, board, felt):
    assert felt_lead(engine, board) == felt


def timing(*times, lead=-3, increment=0, has_left=False):
    return Timing([(seconds, lead) for seconds in times], (300, increment), has_left)


def test_a_wait_is_last_only_if_the_player_left_with_it():
    found = timing(2, 4, 90, increment=5, has_left=True).long_wait()
    assert found == (2, Wait(90, 3, 304, is_last=True))
    assert timing(90, has_left=True).long_wait() == (0, Wait(90, 0, 300, is_last=True))
    assert not timing(2, 90, 4, has_left=True).long_wait()
    assert not timing(2, 4, 90).long_wait()
    assert not timing().long_wait()


def test_an_earlier_and_longer_think_does_not_hide_a_stall():
    assert timing(2, 150, 2, 2, 140).long_wait() == (4, Wait(140, 2, 144))


def test_a_drag_is_four_slow_moves_in_a_row_while_behind():
    slow = (5, 5, 5, 40, 40, 40, 40)
    assert timing(*slow).long_wait() == (6, Wait(160, 5, 285, is_drag=True))
    assert not timing(*slow, lead=-2).long_wait()
    assert not timing(*slow[:-1], 5, 40).long_wait()
    assert not timing(30, 30, 30, 30, 30, 30, 30).long_wait()


def test_the_pace_leaves_out_lost_positions_and_the_wait_before_leaving():
    assert Timing([(30, 0), (70, -3), (50, 4), (99, 0)], (300, 0), True).pace() == (0.35, 2)


def test_a_wait_that_outlasts_the_clock_uses_all_of_it():
    assert timing(300, 0, 900, 5, lead=0).pace() == (3, 4)
