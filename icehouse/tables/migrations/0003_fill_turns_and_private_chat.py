"""Fills the new columns from the logs. Apart from the schema's change, as PostgreSQL requires."""

from typing import Any

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce, Greatest


def count_turns(apps: Any, _schema_editor: Any) -> None:
    log = apps.get_model("tables", "Entry").objects.filter(table=OuterRef("pk"), kind="played")
    no_moves = log.filter(data__has_key="cause").order_by().values("table").annotate(n=Count("pk"))
    moves = log.exclude(data__has_any_keys=["cause", "opening"]).order_by("-number")
    apps.get_model("tables", "Table").objects.update(
        turns=Greatest(F("ply") - Coalesce(Subquery(no_moves.values("n")), 0), 0),
        moved_at=Subquery(moves.values("at")[:1]),
    )


def date_seats(apps: Any, _schema_editor: Any) -> None:
    """Whoever took a seat that had been given up is kept from the chat before them."""
    log = apps.get_model("tables", "Entry").objects
    vacated = log.filter(kind__in=["stood_up", "removed"]).values("table")
    joined = log.filter(table=OuterRef("table"), kind="joined", person=OuterRef("person"))
    apps.get_model("tables", "Seat").objects.filter(table__in=vacated).update(
        since=Coalesce(Subquery(joined.order_by("-number").values("number")[:1]), 0)
    )


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_turns_and_private_chat")]

    operations = [
        migrations.RunPython(count_turns, migrations.RunPython.noop),
        migrations.RunPython(date_seats, migrations.RunPython.noop),
    ]
