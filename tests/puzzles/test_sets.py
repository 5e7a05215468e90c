"""The shipped puzzles, checked by the rules alone: the engine may change without them."""

from collections import Counter
from datetime import date, timedelta

import pytest

import games
from games.records import Record
from icehouse.puzzles.collection import daily, games_with_puzzles, puzzles_of
from icehouse.puzzles.puzzle import GRADES, id_of, lead
from icehouse.puzzles.solving import Solving
from icehouse.study.addresses import LONGEST_MOVES
from icehouse.study.analysis import move_text

GAMES = [games.game("ambush"), games.game("quicksand")]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.key)


def ends(solving):
    if solving.is_solved:
        yield solving
    for move in solving.solution:
        yield from ends(solving.then(move))


@each_game
def test_there_are_enough_of_every_length_and_grade(game):
    puzzles = puzzles_of(game).values()
    assert len(puzzles) >= 200
    lengths, grades = Counter(p.length for p in puzzles), Counter(p.grade for p in puzzles)
    assert set(lengths) == {1, 2, 3}
    assert set(grades) == set(GRADES)
    assert min(*lengths.values(), *grades.values()) >= 5


@each_game
def test_every_branch_is_legal_and_ends_in_its_gain(game):
    for puzzle in puzzles_of(game).values():
        opening, seat = puzzle.record, puzzle.seat
        assert puzzle.id == id_of(opening.position)
        for end in ends(Solving.start(puzzle)):
            assert len(end.found) == puzzle.length, puzzle.id
            if outcome := end.position.outcome:
                assert outcome.winners == (seat,), puzzle.id
            else:
                assert lead(end.position, seat) >= lead(opening.position, seat) + puzzle.margin
        assert (
            len(move_text(Record(opening.start, opening.turns + end.turns).made)) <= LONGEST_MOVES
        )


def test_half_a_year_of_daily_puzzles_has_every_game_and_no_repeat():
    days = [daily(date(2027, 1, 1) + timedelta(days)) for days in range(183)]
    assert len({(puzzle.game, puzzle.id) for puzzle in days}) == len(days)
    assert {puzzle.game for puzzle in days[:2]} == set(games_with_puzzles())
