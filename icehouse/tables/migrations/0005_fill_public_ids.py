"""Copies each person's public id to the seats that they already have."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_ids(apps: Any, _schema_editor: Any) -> None:
    people = apps.get_model("people", "Person").objects.filter(pk=OuterRef("person"))
    named = apps.get_model("tables", "Seat").objects.exclude(person=None).exclude(name="")
    named.update(public_id=Subquery(people.values("public_id")))


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0004_unique_public_ids"),
        ("tables", "0004_challenges_matches_and_holidays"),
    ]

    operations = [migrations.RunPython(copy_ids, migrations.RunPython.noop)]
