"""The events and chat that 0.2.0 stored, after the migrations."""

from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from icehouse.clubs.selectors import countdown_left
from icehouse.clubs.services import events
from icehouse.tables.models import Pulse, Table
from tests.clubs.nights import Night


def test_events_keep_their_scoring_their_countdown_and_their_withdrawals(work, time_machine):
    over, waiting = Night(3, rounds=3).start().play_out(work), Night(4, rounds=3)
    running, bots = Night(3, rounds=3).start().play_round(), Night(1)
    for night in (waiting, running):
        night.press(night.organiser, f"withdraw:{night.people[2].entries.get().pk}")
    bots.press(bots.organiser, "withdraw")
    for seen in range(2):
        events.add_bot(bots.id, bots.organiser, "easy", seen)
    Table.objects.filter(pk=bots.start().running[0].id).update(host=bots.organiser)
    stopped = timezone.now()
    Pulse.objects.create(pk=1, at=stopped, downtime=timedelta(hours=3))

    released = MigrationExecutor(connection).migrate([("clubs", "0001_initial")])
    try:
        stored = released.apps.get_model("clubs", "Event").objects
        stored.filter(pk=running.id).update(next_round_at=stopped + timedelta(seconds=7))
        lines = released.apps.get_model("clubs", "Line").objects
        lines.create(club_id=over.club.id, person_id=over.organiser.pk, text="Well played")
        time_machine.move_to(stopped + timedelta(days=1))
    finally:
        call_command("migrate", verbosity=0)

    assert countdown_left(running.event) == 7
    assert over.club.lines.get().text == "Well played"
    assert not bots.organiser.hosted.exists()
    for night in (waiting, running):
        assert night.press(night.people[2], "enter").status_code == 403
    assert "a missed round counts" not in running.page(running.organiser)
    Pulse.objects.all().delete()
    waiting.start().play_out(work)
    assert [
        [row.split(",")[3] for row in night.page(night.organiser, "/standings.csv").split()[1:]]
        for night in (over, waiting)
    ] == [["3", "4", "5"], ["4.5", "5.5", "6"]]
