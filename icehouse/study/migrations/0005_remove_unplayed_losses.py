"""An event's game against a bot that nobody played was counted, always as the person's loss."""

from typing import Any

from django.db import migrations
from django.db.models import F, Q


def remove(apps: Any, editor: Any) -> None:
    seats, records = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("tables.Seat", "study.BotRecord")
    )
    unplayed = Q(table__ending="forfeit") | Q(table__is_assigned=True, table__movers=[])
    bots = seats.filter(unplayed, table__status="over").exclude(bot="")
    for table_id, game, level in list(bots.values_list("table", "table__game", "bot")):
        person = seats.filter(table=table_id, bot="").values("person")
        counted = records.filter(person__in=person, game=game, level=level, losses__gt=0)
        counted.update(losses=F("losses") - 1)
    records.filter(wins=0, draws=0, losses=0).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0004_fill_reviews_and_bot_records"),
        ("tables", "0007_fill_ends_of_seats"),
    ]

    operations = [migrations.RunPython(remove, migrations.RunPython.noop)]
