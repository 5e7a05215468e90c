"""What is due at a table when its `wake_at` comes."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import F
from django.utils import timezone

from games import Position
from icehouse.tables import deadlines
from icehouse.tables.models import Ending, Table
from icehouse.tables.payloads import Reminded
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table

#: If a worker dies while a bot thinks, another takes the turn over after this long.
BOT_LEASE = timedelta(seconds=10)
_LEAST_WAIT = timedelta(milliseconds=200)


class BotTurn(NamedTuple):
    """A move that a bot owes. It holds the public position, and no secret but the bot's own."""

    table_id: str
    turn: int
    seat: int
    level: str
    position: Position
    seconds_left: float | None
    fixed: str | None


def due_tables(limit: int) -> list[str]:
    due = Table.objects.filter(wake_at__lte=timezone.now()).order_by("wake_at")
    return list(due.values_list("id", flat=True)[:limit])


def wake(table_id: str) -> list[BotTurn]:
    """Settle a table's clock and expiry, and claim the moves that its bots owe."""
    with change_table(table_id, unattended=True) as change:
        table, now = change.table, change.now
        if table.wake_at is None or table.wake_at > now:
            return []
        if (expiry := table.expiry) and expiry.flagged(change.uptime.confirmed):
            _progress.stop(change, Ending.EXPIRED)
            return []
        if any(seat.holiday_until and seat.holiday_until <= now for seat in table.seating.values()):
            _end_holidays(change)
        change.run_deadlines()
        _remind(change)
        wake_at = change.next_wake(bots_at=now + BOT_LEASE)
        table.wake_at = wake_at and max(wake_at, now + _LEAST_WAIT)
        return _bot_turns(change)


def postpone(table_id: str) -> None:
    """Put off a table that cannot be woken, so that it does not hold up the others."""
    later = timezone.now() + timedelta(hours=1)
    Table.objects.filter(pk=table_id).update(wake_at=later, revision=F("revision") + 1)


def _remind(change: TableChange) -> None:
    for number, at in deadlines.reminder_times(change.table, change.uptime.now, change.now).items():
        if at <= change.now:
            seat = change.table.seating[number]
            seat.reminded_at = change.now
            seat.save(update_fields=["reminded_at"])
            change.log(Reminded(), number)


def _end_holidays(change: TableChange) -> None:
    before = change.table.clock
    _progress.run_clock(change)
    if before and (after := change.table.clock) and before.running != after.running:
        change.show()


def _bot_turns(change: TableChange) -> list[BotTurn]:
    table = change.table
    left = table.clock.read(change.uptime.now) if table.clock else None
    return [
        BotTurn(
            table.id,
            table.turn,
            seat,
            level,
            table.position,
            left[seat - 1] / 1000 if left else None,
            table.match.fixed_move(seat),
        )
        for seat in table.waiting
        if (level := table.seating[seat].bot)
    ]
