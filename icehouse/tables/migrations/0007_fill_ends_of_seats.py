"""Copies each finished table's end to its seats, and leaves its log for the worker to pack."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, _schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    ends = tables.filter(pk=OuterRef("table")).values("ended_at")
    apps.get_model("tables", "Seat").objects.update(ended_at=Subquery(ends))
    tables.exclude(ended_at=None).update(awaits_packing=True)


class Migration(migrations.Migration):
    dependencies = [("tables", "0006_packs_and_ends_of_seats")]

    # With no way back, since an earlier release could not read a pack.
    operations = [migrations.RunPython(fill)]
