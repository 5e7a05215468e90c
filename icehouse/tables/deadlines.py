"""How long a table waits, apart from its game's clock.

Each wait is a `Clock` too, on the same time. So it stops in an outage and on a holiday, and goes on
with what was left. `now` is that time, in milliseconds, and `today` is the calendar's.
"""

from datetime import datetime, timedelta

from icehouse.tables import policy
from icehouse.tables.clock import SECOND, Clock, TimeControl
from icehouse.tables.models import Status, Table

INVITE_LIFETIME = timedelta(days=30)
CHALLENGE_LIFETIME = timedelta(days=3)
ABANDONED_AFTER = timedelta(days=365)
_DAY = timedelta(days=1)
_MILLISECOND = timedelta(milliseconds=1)


def patience(table: Table, now: int, today: datetime) -> Clock | None:
    """Each seat's time for its first move or, with no clock, before it can be claimed against."""
    if table.status != Status.PLAYING:
        return None
    if table.is_under_way:
        return _until_claims(table, now, today)
    if not (table.first_move_seconds and (awaited := policy.yet_to_move(table))):
        return None
    clock = table.patience or _full(table, table.first_move_seconds * SECOND)
    return _run(clock, _not_on_holiday(table, awaited, today), now)


def _until_claims(table: Table, now: int, today: datetime) -> Clock | None:
    """Whoever comes back has it all again. One whose time is up stays stopped at nothing."""
    if not (table.allows.claim_after and (away := policy.awaited_and_away(table))):
        return None
    clock = table.patience or _full(table, table.allows.claim_after // _MILLISECOND)
    spending = (n for n in table.seating if clock.read(now)[n - 1] < clock.control.initial)
    if back := [seat for seat in spending if seat not in away]:
        clock = clock.credit(back, now)
    counted = [seat for seat in away if clock.left[seat - 1] > 0]
    return _run(clock, _not_on_holiday(table, counted, today), now)


def expiry(table: Table, now: int, today: datetime) -> Clock | None:
    """The time until a table at which nothing happens is called off, as a clock with one face."""
    if table.has_ended:
        return None
    if table.status == Status.PLAYING:
        lifetime = ABANDONED_AFTER
    else:
        lifetime = CHALLENGE_LIFETIME if table.is_challenge else INVITE_LIFETIME
    clock = table.expiry or Clock.set(TimeControl(lifetime // _MILLISECOND), 1)
    return _run(clock, [] if policy.holiday_ends(table, today) else [1], now)


def _full(table: Table, allowed: int) -> Clock:
    return Clock.set(TimeControl(allowed, per_move=True), table.position.seats)


def _not_on_holiday(table: Table, seats: list[int], today: datetime) -> list[int]:
    return [seat for seat in seats if not policy.holiday_end(table, seat, today)]


def _run(clock: Clock, seats: list[int], now: int) -> Clock:
    """It is rewritten only when someone's time starts or stops."""
    return clock if tuple(seats) == clock.running else clock.run(seats, now)


def as_date(deadline: int, now: int, today: datetime) -> datetime:
    """When a deadline comes, if nothing stops the time before then."""
    return today + (deadline - now) * _MILLISECOND


def moves_due(table: Table, now: int, today: datetime) -> dict[int, datetime]:
    """When each seat whose time is running can lose the game by not moving."""
    if not (clock := table.patience or table.clock):
        return {}
    return {n: as_date(clock.since + clock.left[n - 1], now, today) for n in clock.running}


def answer_due(table: Table, now: int, today: datetime) -> datetime | None:
    """When the table expires, unless a holiday holds that off."""
    deadline = table.expiry.deadline if table.expiry else None
    return None if deadline is None else as_date(deadline, now, today)


def reminder_times(table: Table, now: int, today: datetime) -> dict[int, datetime]:
    """When to warn each seat that has days for its move, and has had no warning yet."""
    if table.is_slow and table.clock:
        allowed = table.clock.control.initial * _MILLISECOND
    elif table.is_under_way and (claim_after := table.allows.claim_after) and claim_after > _DAY:
        allowed = claim_after
    else:
        return {}
    return {
        number: due - min(allowed / 4, _DAY)
        for number, due in moves_due(table, now, today).items()
        if not (seat := table.seating[number]).bot
        and not (seat.reminded_at and seat.reminded_at > max(table.waiting_since, due - allowed))
    }
