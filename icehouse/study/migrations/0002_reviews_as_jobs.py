"""Reviews leave their own queue. Each that was half done gets a job, and so still finishes."""

from typing import Any

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils import timezone


def hand_over(apps: Any, editor: BaseDatabaseSchemaEditor) -> None:
    database, now = editor.connection.alias, timezone.now()
    judgements: Any = apps.get_model("study", "Judgement").objects.using(database)
    judgements.filter(due_at=None).update(is_settled=True)
    unfinished = judgements.filter(is_settled=False).values_list("table_id", flat=True).distinct()
    job = apps.get_model("jobs", "Job")
    job.objects.using(database).bulk_create(
        job(kind="review", arguments={"table_id": table_id}, created_at=now, due_at=now)
        for table_id in unfinished
    )


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial"), ("study", "0001_initial")]

    operations = [
        migrations.AddField("judgement", "is_settled", models.BooleanField(default=False)),
        migrations.RunPython(hand_over, migrations.RunPython.noop),
        migrations.RemoveIndex("judgement", "judgement_due"),
        migrations.RemoveField("judgement", "due_at"),
    ]
