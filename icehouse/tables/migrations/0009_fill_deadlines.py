"""Each deadline keeps what was left of it when the site last served. Begun matches keep their rule.

The clocks are stored stopped. The worker is called to each table, and starts those that should run.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

_MILLISECOND = timedelta(milliseconds=1)


def fill(apps: Any, _schema_editor: Any) -> None:
    tables, seats = (apps.get_model("tables", name).objects for name in ("Table", "Seat"))
    pulse = apps.get_model("tables", "Pulse").objects.first()
    at, downtime = (pulse.at, pulse.downtime) if pulse else (timezone.now(), timedelta())
    for table_id in list(tables.filter(ended_at=None).values_list("pk", flat=True)):
        table = tables.get(pk=table_id)
        days = 365 if table.status == "playing" else 3 if table.is_challenge else 30
        left = table.waiting_since + timedelta(days) - at
        table.stored_expiry = _clock(timedelta(days), [left], per_move=False)
        table.stored_patience = _patience(table, at, downtime)
        table.wake_at = min(at, timezone.now())
        table.save(update_fields=["stored_expiry", "stored_patience", "wake_at"])
    seats.filter(table__forfeit_at__isnull=False).update(has_shown_up=True)  # Nobody noted it.
    tables.filter(match_games__gt=0, match_by="pips").exclude(status="open").update(
        leaving_loses_match=False
    )
    for holiday in apps.get_model("tables", "Holiday").objects.filter(end__gt=at):
        is_leisurely = Q(table__stored_clock__isnull=True) | Q(table__stored_clock__0__2=True)
        kept = apps.get_model("tables", "Reservation").objects.filter(person=holiday.person_id)
        kept.filter(is_leisurely).update(holiday_until=holiday.end)


def _patience(table: Any, at: datetime, downtime: timedelta) -> list[Any] | None:
    if table.forfeit_at is not None:
        now = round((at - downtime).timestamp() * 1000)
        left = max(1, table.forfeit_at - now) * _MILLISECOND
        allowed = timedelta(seconds=table.first_move_seconds)
        return _clock(allowed, [left] * table.stored_position["seats"])
    if table.status != "playing" or table.stored_clock:
        return None
    allowed = timedelta(minutes=15) if table.open_to_anyone else timedelta(days=7)
    starts = (
        max(seat.seen_at, table.waiting_since, seat.holiday_until or seat.seen_at)
        for seat in table.seats.order_by("number")
    )
    return _clock(allowed, [start + allowed - at for start in starts])


def _clock(allowed: timedelta, left: list[timedelta], *, per_move: bool = True) -> list[Any]:
    faces = [min(each, allowed) // _MILLISECOND for each in left]
    return [[allowed // _MILLISECOND, 0, per_move], faces, [], 0]


class Migration(migrations.Migration):
    dependencies = [("tables", "0008_deadlines_on_the_clocks_time")]

    operations = [migrations.RunPython(fill)]
