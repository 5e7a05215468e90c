"""What waited for an admin under a release still waits, and a block's old reason stays private."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from icehouse.cases.models import Case
from icehouse.clubs.services import chat, clubs
from icehouse.people.models import Person
from icehouse.tables.payloads import Moderated, Reported
from icehouse.tables.services._gate import change_table
from tests.cases.test_reports import close
from tests.rivals.games import between, client_of
from tests.staff.admins import PEOPLE, say

pytestmark = pytest.mark.django_db(transaction=True)


def test_reported_lines_become_cases_and_a_block_can_be_lifted(admin, boss, ann, bob):
    party, club = between(ann, bob), clubs.make_club(bob, "Pyramids")
    dismissed, waiting = say(party, bob, "mild"), say(party, bob, "rude")
    chat.speak(club.id, bob, "ruder")
    with change_table(party.id) as change:
        change.log(Reported(dismissed), 1, ann)
        change.log(Moderated("dismiss", "Fine"), None, admin)
        change.log(Reported(waiting), 1, ann)
    Person.objects.filter(pk=bob.pk).update(is_blocked=True)
    try:
        MigrationExecutor(connection).migrate([("cases", None)])
        with connection.cursor() as cursor:
            cursor.execute("UPDATE tables_table SET reported = true")
            cursor.execute("UPDATE clubs_clubline SET is_reported = true")
    finally:
        call_command("migrate", verbosity=0)

    at_table, in_club = Case.objects.order_by("pk")
    assert (at_table.line, at_table.person, in_club.club, in_club.person) == (
        waiting,
        bob,
        club,
        bob,
    )
    assert "ruder" in boss.get(in_club.get_absolute_url()).text
    for case in at_table, in_club:
        close(boss, case)
    assert (Case.objects.waiting().count(), ann.memos.count()) == (0, 1)
    told = client_of(bob).get("/games").text
    assert ("has blocked you" in told, "Reason" in told) == (True, False)
    boss.post(f"{PEOPLE}{bob.pk}/lift/{bob.sanctions.get().pk}/", {"reason": "Long ago"})
    assert not Person.objects.get(pk=bob.pk).is_blocked
