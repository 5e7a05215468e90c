"""What the releases stored, after the migrations."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from games.curriculum import BASICS
from icehouse.people.guests import new_guest
from icehouse.study import reviewer, reviews
from icehouse.study.progress import progress_of
from tests.support.tables import Party


@pytest.mark.django_db(transaction=True)
def test_reviews_are_kept_or_finished():
    whole, half = (Party().play("Sa1 Sa2 leave") for _ in range(2))
    released = MigrationExecutor(connection).migrate([("study", "0001_initial")])
    try:
        store = released.apps.get_model("study", "Judgement").objects.create
        for party, last in ((whole, {"best": "Sa2"}), (half, {"due_at": timezone.now()})):
            row = {"table_id": party.id, "stored_position": {}}
            store(**row, ply=1, seat=1, move="Sa1", best="Sf6", loss=2)
            store(**row, ply=2, seat=2, move="Sa2", **last)
    finally:
        call_command("migrate", verbosity=0)

    ann, bob = whole.client(1).get(f"/review/{whole.id}").context["sides"]
    assert ([each.cost for each in ann.mistakes], bob.mistakes) == (["Cost about 2 points"], [])
    assert reviews.mistake_at(whole.id, 1).best == "Sf6"
    assert reviewer.progress(reviews.find(half.id)) == (0, 2, 0)


@pytest.mark.django_db(transaction=True)
def test_the_solved_steps_of_a_lesson_are_kept():
    ann = new_guest("Ann")
    released = MigrationExecutor(connection).migrate([("puzzles", "0001_initial")])
    try:
        solved = released.apps.get_model("puzzles", "SolvedStep").objects
        solved.create(person_id=ann.pk, game="ambush", step=1)
    finally:
        call_command("migrate", verbosity=0)
    progress = progress_of(ann)["ambush"][BASICS]
    assert (progress.solved, progress.next_step) == (1, 2)
