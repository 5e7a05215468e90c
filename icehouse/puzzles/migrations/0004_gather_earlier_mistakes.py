"""The latest games that were reviewed before mistakes became puzzles give theirs too."""

from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone

_LATEST = 200


def ask_for_mistakes(apps: Any, editor: Any) -> None:
    reviews, jobs = (
        apps.get_model(name).objects.using(editor.connection.alias)
        for name in ("study.Review", "jobs.Job")
    )
    finished = reviews.filter(table__isnull=False, done=F("total")).order_by("-pk")
    now = timezone.now()
    for table_id in reversed(list(finished.values_list("table", flat=True)[:_LATEST])):
        arguments = {"table_id": table_id}
        jobs.create(kind="puzzles.gather", arguments=arguments, created_at=now, due_at=now)


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("puzzles", "0003_mistakes"),
        ("study", "0009_imports"),
    ]

    operations = [migrations.RunPython(ask_for_mistakes, migrations.RunPython.noop)]
