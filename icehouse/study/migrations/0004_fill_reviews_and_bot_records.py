"""Each game's judgements become one review, and finished games count against the bots' levels."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

from icehouse.rivals.places import outcome, places


def gather_reviews(apps: Any, editor: Any) -> None:
    """One that was half done starts again, which takes seconds."""
    judgements, reviews, jobs = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("study.Judgement", "study.Review", "jobs.Job")
    )
    jobs.filter(kind="review").delete()
    # The first release also judged the moves that a game was set up with.
    rows = judgements.filter(ply__gt=F("table__opening")).order_by("table", "ply")
    fields = ("table", "is_settled", "ply", "seat", "loss", "best")
    for table_id, group in groupby(rows.values_list(*fields).iterator(), itemgetter(0)):
        moves = list(group)
        if all(is_settled for _table, is_settled, *_rest in moves):
            found = [[ply, seat, loss, [best]] for *_, ply, seat, loss, best in moves if best]
            reviews.create(table_id=table_id, total=len(moves), done=len(moves), judgements=found)
        else:
            review, now = reviews.create(table_id=table_id, total=len(moves)), timezone.now()
            arguments = {"review_id": review.pk}
            jobs.create(kind="review", arguments=arguments, created_at=now, due_at=now)


def count_games(apps: Any, editor: Any) -> None:
    seats, record = apps.get_model("tables.Seat"), apps.get_model("study.BotRecord")
    finished = seats.objects.using(editor.connection.alias).filter(
        table__status="over", table__opening=0
    )
    with_bots = finished.filter(table__in=finished.exclude(bot="").values("table"))
    counted: defaultdict[tuple[int, str, str], Counter[str]] = defaultdict(Counter)
    rows = with_bots.select_related("table", "person").order_by("table_id").iterator()
    for table, group in groupby(rows, lambda seat: seat.table):
        seated = list(group)
        people = [seat for seat in seated if not seat.bot]
        levels = {seat.bot for seat in seated if seat.bot}
        if len(people) == len(levels) == 1 and people[0].person.is_active:
            stored, (seat,) = table.stored_position, people
            placed = places(stored["seats"], table.winners, stored["left"], table.last_moves)
            counted[seat.person_id, table.game, levels.pop()][outcome(placed, seat.number)] += 1
    record.objects.using(editor.connection.alias).bulk_create(
        record(
            person_id=person_id,
            game=game,
            level=level,
            wins=went["win"],
            draws=went["draw"],
            losses=went["loss"],
        )
        for (person_id, game, level), went in counted.items()
    )


class Migration(migrations.Migration):
    dependencies = [("study", "0003_reviews_evaluations_and_bot_records")]

    operations = [
        migrations.RunPython(gather_reviews, migrations.RunPython.noop),
        migrations.RunPython(count_games, migrations.RunPython.noop),
        migrations.DeleteModel("Judgement"),
    ]
