"""The games that were finished before there were results count too."""

from collections import defaultdict
from typing import Any

from django.db import migrations

from icehouse.rivals.places import meetings, outcome, places

_BATCH = 500


def fill(apps: Any, _schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects.filter(status="over", one_device=False)
    table_ids = list(tables.values_list("pk", flat=True))
    for first in range(0, len(table_ids), _BATCH):
        _fill_some(apps, table_ids[first : first + _BATCH])


def _fill_some(apps: Any, table_ids: list[str]) -> None:
    result, meeting = apps.get_model("rivals", "Result"), apps.get_model("rivals", "Meeting")
    seats = apps.get_model("tables", "Seat").objects.filter(table__in=table_ids, bot="")
    seated: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for table_id, number, person_id in seats.values_list("table", "number", "person"):
        seated[table_id][number] = person_id
    results, met = [], []
    for table in apps.get_model("tables", "Table").objects.filter(pk__in=table_ids):
        stored, people = table.stored_position, seated[table.pk]
        placed = places(stored["seats"], table.winners, stored["left"], table.last_moves)
        both = {"table": table, "ended_at": table.ended_at}
        about = {"game": table.game, "listed": table.listed, "is_against_bots": len(people) == 1}
        for seat, person_id in people.items():
            went = outcome(placed, seat)
            results.append(result(person_id=person_id, seat=seat, outcome=went, **about, **both))
        for one, other, went in meetings(placed, people):
            met.append(meeting(person_id=one, opponent_id=other, outcome=went, **both))
    result.objects.bulk_create(results)
    meeting.objects.bulk_create(met)


class Migration(migrations.Migration):
    dependencies = [("rivals", "0001_initial")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
