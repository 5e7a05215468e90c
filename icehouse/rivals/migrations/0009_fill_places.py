"""Gives each stored change of a rating its seat's place, which is the winner's until then."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from icehouse.lib.batches import batches
from icehouse.rivals.places import places

_BATCH = 500


def fill(apps: Any, _schema_editor: Any) -> None:
    changes = apps.get_model("rivals", "RatingChange").objects
    tables = apps.get_model("tables", "Table").objects
    for some in batches(list(changes.values_list("table", flat=True).distinct()), _BATCH):
        found: defaultdict[tuple[int, int], list[str]] = defaultdict(list)
        ends = tables.filter(pk__in=some).values_list(
            "pk", "stored_position", "winners", "last_moves"
        )
        for table_id, stored, winners, last_moves in ends:
            for placing in places(stored["seats"], winners, stored["left"], last_moves).items():
                found[placing].append(table_id)
        for (seat, place), table_ids in found.items():
            changes.filter(table__in=table_ids, seat=seat).update(place=place)


class Migration(migrations.Migration):
    dependencies = [("rivals", "0008_places_and_rerating")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
