"""A proof counts pips alone, so these hold however the engine's weights are tuned."""

from random import Random

import pytest

import games
from games import Position
from games.bots import Limit, analyse, rank_moves
from icehouse.cli import main
from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.puzzle import Puzzle, lead, play
from tests.puzzles.solvers import steps

AMBUSH = games.game("ambush")


def children(position):
    return [play(position, move).position for move in position.menu(position.awaited[0]).moves()]


def counted(position, depth):
    return analyse(position, Limit(depth=depth), pips_only=True).score


def after_captures(position, turns):
    """By the rules alone: the mover's lead, where each side either captures or ends the count."""
    seat = position.awaited[0]
    now = lead(position, seat)
    captures = [each for each in children(position) if lead(each, seat) > now] if turns else []
    return max([now, *(-after_captures(each, turns - 1) for each in captures)])


@pytest.mark.parametrize("seed", range(2))
def test_counting_pips_is_plain_minimax(seed):
    position, rng = Position.start(AMBUSH), Random(seed)
    for _ in range(24):
        position = rng.choice(children(position))
    assert counted(position, 1) == max(-after_captures(each, 2) for each in children(position))
    for depth in (2, 3, 4):
        best = max(-counted(each, depth - 1) for each in children(position))
        assert counted(position, depth) == best


def assert_proved(puzzle):
    # Beside a forced win, only a wide margin makes the search go on to the slower ones.
    is_won = counted(puzzle.record.position, puzzle.depth) > 29
    for solving, _move in steps(puzzle):
        within = 0 if solving.found else 11 if is_won else puzzle.margin - 0.5
        near = rank_moves(solving.position, Limit(depth=puzzle.depth), within, pips_only=True)
        assert {each.best for each in near} == set(solving.solution), puzzle.id
        assert len({each.score for each in near}) == 1, puzzle.id


@pytest.mark.parametrize("game", games_with_puzzles(), ids=lambda game: game.key)
def test_a_shipped_proof_can_be_repeated(game):
    assert_proved(next(each for each in puzzles_of(game).values() if each.length == 2))


def test_mining_repeats_and_prints_what_the_site_reads(capsys):
    flags = ["mine", "ambush", "--depth", "2", "--count", "2", "0", "0"]
    assert main(flags) == 0
    lines = capsys.readouterr().out
    main(flags)
    assert capsys.readouterr().out == lines
    first, second = (Puzzle.read(AMBUSH, line) for line in lines.splitlines())
    assert first.id != second.id
    assert_proved(first)


def test_mining_says_what_it_did_not_find(capsys):
    assert main(["mine", "ambush", "--depth", "2", "--margin", "40", "--games", "1"]) == 1
    assert "Still wanted after 1 games: 4 4 2" in capsys.readouterr().err


def test_mining_refuses_a_level_that_would_think_for_ever(capsys):
    with pytest.raises(SystemExit):
        main(["mine", "ambush", "--level", "expert"])
    assert "--level must be one of: " in capsys.readouterr().err
