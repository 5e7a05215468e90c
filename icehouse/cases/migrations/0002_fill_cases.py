"""Reported lines that were waiting become cases, and each block gets its sanction."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def open_cases_at_tables(apps: Any, _schema_editor: Any) -> None:
    cases = apps.get_model("cases", "Case").objects
    for table in apps.get_model("tables", "Table").objects.filter(reported=True):
        waiting: defaultdict[int, list[Any]] = defaultdict(list)
        for entry in table.log.filter(kind__in=["reported", "moderated"]).order_by("number"):
            if entry.kind == "reported":
                waiting[entry.data["line"]].append(entry)
            elif entry.data["action"] == "dismiss":
                waiting.clear()
        for number, reports in waiting.items():
            case = cases.create(
                key=f"table:{table.pk}:{number}",
                person=_today(table.log.get(number=number).person),
                table=table,
                line=number,
                opened_at=reports[0].at,
            )
            for each in reports:
                case.reports.create(reporter=_today(each.person), complaint="abuse", at=each.at)


def open_cases_in_clubs(apps: Any, _schema_editor: Any) -> None:
    """Who reported a line, and when, was not kept."""
    for line in apps.get_model("clubs", "ClubLine").objects.filter(is_reported=True):
        case = apps.get_model("cases", "Case").objects.create(
            key=f"club:{line.club_id}:{line.pk}",
            person_id=line.person_id,
            club_id=line.club_id,
            line=line.pk,
            opened_at=line.at,
        )
        case.reports.create(complaint="abuse", at=line.at)


def note_blocks(apps: Any, _schema_editor: Any) -> None:
    """Their reasons were written for admins alone, so the people are not given them."""
    for person in apps.get_model("people", "Person").objects.filter(is_blocked=True):
        person.sanctions.get_or_create(penalty="block")


def _today(person: Any) -> Any:
    return person and (person.heir or person)


class Migration(migrations.Migration):
    dependencies = [("cases", "0001_initial")]

    operations = [
        migrations.RunPython(step, migrations.RunPython.noop)
        for step in (open_cases_at_tables, open_cases_in_clubs, note_blocks)
    ]
