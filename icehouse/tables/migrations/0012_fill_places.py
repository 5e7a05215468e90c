"""The rows that a stopped server left must stay: sweeping them is what marks its players away."""

from typing import Any

from django.db import migrations
from django.db.models import F, Value
from django.db.models.functions import Concat


def fill(apps: Any, schema_editor: Any) -> None:
    apps.get_model("tables", "Presence").objects.update(place=Concat(Value("table:"), F("table")))


class Migration(migrations.Migration):
    dependencies = [("tables", "0011_presence_at_any_place")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
