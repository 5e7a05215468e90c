"""What each shipped puzzle asks for is what its good moves do, and its wrong ones do not."""

import re
from dataclasses import replace

import pytest
from pytest_django.asserts import assertContains, assertNotContains

import games
from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.goals import Goal, is_sound
from icehouse.puzzles.puzzle import lead, play
from icehouse.puzzles.solving import Solving, address
from tests.puzzles.solvers import SHIPPED, solve, wrong_move
from tests.support.sweeps import sample


def shipped(key, puzzle_id):
    return puzzles_of(games.game(key))[puzzle_id]


def results(puzzle):
    """The position after each legal first move, by the rules."""
    position = puzzle.record.position
    return {move: play(position, move).position for move in position.menu(puzzle.seat).moves()}


def wins(position, seat):
    return bool(position.outcome) and position.outcome.winners == (seat,)


@pytest.mark.parametrize("game", games_with_puzzles(), ids=lambda game: game.key)
def test_at_every_step_the_good_moves_are_those_that_meet_the_goal(game):
    puzzles = sample(puzzles_of(game).values(), 30)
    assert [puzzle.id for puzzle in puzzles if not is_sound(puzzle)] == []


def test_a_puzzle_that_lacks_a_good_move_or_has_a_bad_one_is_unsound():
    puzzle = shipped("quicksand", "27f01c27")
    _first, *others = puzzle.solution
    assert not is_sound(replace(puzzle, solution=dict.fromkeys(others)))
    bad = next(move for move in results(puzzle) if move not in puzzle.solution)
    assert not is_sound(replace(puzzle, solution=puzzle.solution | {bad: None}))


@pytest.mark.parametrize("goal", [Goal.WIN, Goal.WIDEST_WIN])
def test_a_win_in_one_is_checked_by_the_rules_alone(goal):
    puzzles = [each for each in SHIPPED if each.length == 1 and Solving.start(each).goal is goal]
    assert puzzles
    for puzzle in puzzles:
        ends = results(puzzle).items()
        leads = {move: lead(end, puzzle.seat) for move, end in ends if wins(end, puzzle.seat)}
        least = max(leads.values()) if goal is Goal.WIDEST_WIN else min(leads.values())
        assert {move for move in leads if leads[move] >= least} == set(puzzle.solution), puzzle.id


@pytest.mark.django_db
def test_a_try_that_takes_more_pips_than_the_answer_is_played_on_until_the_game_is_lost(client):
    url = address(shipped("quicksand", "707db7d1"))
    assertContains(client.get(url), "without giving the game away")
    page = client.post(url, {"move": "c4-a2-a5/NW90"})
    assertContains(page, "Played out, that loses the game. You had a better move.")


@pytest.mark.django_db
def test_a_win_is_asked_for_as_such_and_told(client):
    puzzle = next(p for p in SHIPPED if p.length == 1 and Solving.start(p).goal is Goal.WIN)
    page = client.get(address(puzzle))
    assertContains(page, "Win in 1 move.")
    assertNotContains(page, "pips worse")
    wrong = wrong_move(Solving.start(puzzle))
    assertContains(client.post(address(puzzle), {"move": wrong}), "You had a win in 1 move.")
    assertContains(solve(client, puzzle), "That wins the game.")


@pytest.mark.django_db
def test_a_move_that_loses_the_game_is_told_so(client):
    puzzle, move = next(
        (puzzle, move)
        for puzzle in puzzles_of(games.game("ambush")).values()
        for move, end in results(puzzle).items()
        if wins(end, 3 - puzzle.seat)
    )
    assertContains(client.post(address(puzzle), {"move": move}), "That loses the game.")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("key", "puzzle_id", "upshot"),
    [
        ("ambush", "7f72db49", "nets 1 pip"),
        ("ambush", "8611a3e5", "nets 2 pips"),
        ("quicksand", "2603db0d", "loses the game"),
        ("quicksand", "a82beeed", "(nets nothing|costs)"),
    ],
)
def test_the_greediest_try_is_played_on_until_its_loss_shows(client, key, puzzle_id, upshot):
    puzzle = shipped(key, puzzle_id)
    leads = {move: lead(end, puzzle.seat) for move, end in results(puzzle).items()}
    page = client.post(address(puzzle), {"move": max(leads, key=leads.get)})
    assert re.match(f"Played out, that {upshot}", page.context["feedback"])


@pytest.mark.django_db
def test_an_answer_that_seems_no_better_than_a_wrong_try_says_what_follows(client):
    puzzle = shipped("ambush", "eee0bfd1")
    assertContains(client.post(address(puzzle), {"move": "La6"}), "that nets 2 pips.")
    assertContains(solve(client, puzzle), "You gain 2 pips. 2 more pips follow.")
