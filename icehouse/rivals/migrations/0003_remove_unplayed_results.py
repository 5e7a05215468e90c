"""A game that nobody played leaves the records. Ratings stay, since later ones rest on them."""

from typing import Any

from django.db import migrations
from django.db.models import Q


def remove(apps: Any, editor: Any) -> None:
    unplayed = Q(table__ending="forfeit") | Q(table__is_assigned=True, table__movers=[])
    for name in ("rivals.Result", "rivals.Meeting"):
        apps.get_model(name).objects.using(editor.connection.alias).filter(unplayed).delete()


class Migration(migrations.Migration):
    dependencies = [("rivals", "0002_fill_results"), ("tables", "0007_fill_ends_of_seats")]

    operations = [migrations.RunPython(remove, migrations.RunPython.noop)]
