"""Streaks, runs and lessons done, and what becomes of them with their owner."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from games.curriculum import BASICS, STRATEGY, curriculum
from icehouse.accounts.services import delete_identity
from icehouse.people.guests import new_guest
from icehouse.people.models import Person
from icehouse.puzzles.collection import daily, games_with_puzzles, puzzles_of
from icehouse.puzzles.models import Attempt, SolvedDay
from icehouse.puzzles.runs import Run, note_try
from icehouse.puzzles.solving import address
from icehouse.puzzles.streaks import DAY, streak_of
from icehouse.study.models import SolvedStep
from icehouse.study.progress import progress_of
from tests.puzzles.solvers import SHIPPED, give_up, solve
from tests.staff.admins import PEOPLE, signed_in, staff

pytestmark = pytest.mark.django_db

GAME = games_with_puzzles()[0]
MONDAY = date(2027, 1, 4)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC))
    return time_machine


def solve_step(client, step):
    exercise, _match = curriculum(GAME)[step - 1]
    return client.post(f"/learn/{GAME.key}/lesson?step={step}", {"move": exercise.answer})


def test_the_daily_puzzle_is_the_same_for_all_until_midnight(client, clock):
    solve(client, SHIPPED[0])
    for visitor in (client, Client()):
        assertContains(visitor.get("/"), f'href="{address(daily(MONDAY))}"')
        assert visitor.get("/puzzles/daily").url == address(daily(MONDAY))
    clock.shift(timedelta(hours=12))
    assert client.get("/puzzles/daily").url == address(daily(MONDAY + DAY))


def test_a_streak_grows_once_a_day_and_can_be_saved_a_day_late(client, clock):
    solve(client, daily(MONDAY))
    assertContains(solve(client, daily(MONDAY)), "Streak: 1 day")
    clock.shift(DAY)
    assertContains(client.get("/"), "Streak: 1 day")
    assertContains(solve(client, daily(MONDAY + DAY)), "Streak: 2 days")
    clock.shift(2 * DAY)
    assertContains(client.get("/"), f'href="{address(daily(MONDAY + 2 * DAY))}"')
    assertContains(solve(client, daily(MONDAY + 3 * DAY)), "Streak: 1 day")
    assertContains(solve(client, daily(MONDAY + 2 * DAY)), "Streak: 4 days")


def test_a_streak_ends_after_two_days_and_no_other_puzzle_mends_it(client, clock):
    solve(client, daily(MONDAY))
    clock.shift(3 * DAY)
    for days in (1, 4):
        solve(client, daily(MONDAY + days * DAY))
    assert streak_of(Person.objects.get()) == (0, False, 0)


def test_a_run_gets_harder_with_solves_and_easier_with_misses():
    person, grades = new_guest("Ann"), []
    for solved in [True] * 12 + [False] * 12:
        puzzle = Run.of(person, GAME).next_puzzle()
        assert note_try(person, puzzle, solved=solved), "It came twice"
        grades.append(puzzle.grade)
    assert grades[:13] == sorted(grades[:13])
    assert grades[0] == 1 < grades[-1] < grades[12] == 4


def test_skipping_leads_on_and_a_run_never_ends(client, clock):
    person, puzzles = new_guest("Ann"), list(puzzles_of(GAME).values())

    def skipped():
        run, seen = Run.of(person, GAME), [""]
        for _ in range(5):
            seen.append(run.next_puzzle(after=seen[-1]).id)
        return seen[1:]

    assert len(set(skipped())) == 5
    for puzzle in reversed(puzzles):
        note_try(person, puzzle, solved=True)
        clock.shift(1)
    assert skipped() == [puzzle.id for puzzle in reversed(puzzles[-5:])]
    client.force_login(person)
    assert client.get(f"/puzzles/{GAME.key}").url == address(puzzles[-1])


def test_learn_shows_where_i_am_in_each_lesson(client):
    client.post(f"/learn/{GAME.key}/lesson", {"show": "1"})
    assert not Person.objects.exists()
    for step in (1, 1, 3):
        solve_step(client, step)
    assertContains(client.get("/learn"), "Step 2 of", count=1)
    for step in range(len(curriculum(GAME))):
        assertNotContains(client.get("/learn"), "Lesson done")
        solve_step(client, step + 1)
    assertContains(client.get("/learn"), "Lesson done", count=1)


def test_each_lesson_has_its_own_progress_which_a_guest_brings_along(client):
    ann = Person.objects.create_user("ann", password="a long password")
    solve_step(signed_in(ann), 1)
    exercise, _match = curriculum(GAME, STRATEGY)[0]
    client.post(f"/learn/{GAME.key}/strategy", {"move": exercise.answer})
    learn = client.get("/learn")
    assertContains(learn, f'href="/learn/{GAME.key}/strategy?step=2"')
    assertContains(learn, f'href="/learn/{GAME.key}/lesson"')

    client.post("/sign-in", {"username": "ann", "password": "a long password", "bring": "any"})

    assert [each.solved for each in progress_of(ann)[GAME.key].values()] == [1, 1]
    page = signed_in(staff("root", is_superuser=True)).get(f"{PEOPLE}{ann.pk}/change/")
    assertContains(page, "strategy lesson: 1 of")


def test_a_guest_with_no_games_brings_their_progress_to_an_account(client, clock):
    ann = Person.objects.create_user("ann", password="a long password")
    laptop = signed_in(ann)
    solve(laptop, daily(MONDAY))
    solve_step(laptop, 1)
    clock.shift(DAY)
    give_up(laptop, tuesday := daily(MONDAY + DAY))
    for puzzle in (daily(MONDAY), tuesday):
        solve(client, puzzle)
    for step in (1, 2):
        solve_step(client, step)
    assertContains(client.get("/sign-out"), "Your progress in lessons")

    client.post("/sign-in", {"username": "ann", "password": "a long password", "bring": "any"})

    assert streak_of(ann).days == progress_of(ann)[GAME.key][BASICS].solved == 2
    attempt = Attempt.objects.get(puzzle=tuesday.id)
    assert (attempt.person, attempt.is_clean, attempt.is_solved) == (ann, False, True)
    assertNotContains(client.get("/sign-out"), "Your progress in lessons")


def test_the_admin_sees_progress_and_deletion_erases_it(client):
    solve(client, daily(MONDAY))
    solve_step(client, 1)
    person = Person.objects.get()
    page = signed_in(staff("root", is_superuser=True)).get(f"{PEOPLE}{person.pk}/change/")
    for words in ("Streak: 1 day", "Solved: 1 of", "lesson: 1 of"):
        assertContains(page, words)
    delete_identity(person)
    assert not any(model.objects.exists() for model in (Attempt, SolvedDay, SolvedStep))
