"""One transaction's work on one table."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property, partial

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games import Event, Position, recaps
from icehouse.lib import rows
from icehouse.lib.refusals import Forbidden
from icehouse.people.models import Person
from icehouse.tables import deadlines, hooks, policy
from icehouse.tables.models import Entry, Kind, Pulse, Seat, Table
from icehouse.tables.payloads import (
    Payload,
)
from icehouse.tables.selectors import Uptime, uptime
from icehouse.tables.signals import table_changed
from icehouse.tables.visibility import Viewer, acting_seat

# These leave the game as it was, so a client of the API sees no new version.
_QUIET = {Kind.REFUSED, Kind.CAME, Kind.WENT, Kind.REMINDED, Kind.REPORTED, Kind.THREATS}
_FIELDS = [field.attname for field in Table._meta.concrete_fields]


class TableChange:
    """Gathers changes to a table and entries for its log, then stores and announces them."""

    def __init__(self, table: Table, pulse: Pulse | None = None) -> None:
        self.table = table
        self._pulse = pulse
        self.now = timezone.now()
        self.entries: list[Entry] = []
        self._before = vars(table).copy()
        self._bots_owed_before = _bots_owed(table)
        self._must_show = False

    @cached_property
    def uptime(self) -> Uptime:
        return uptime(self.now, self._pulse)

    def seat_of(self, person_id: int | None) -> Seat:
        """The person's seat. Refuses anyone else."""
        if seat := self.table.seat_of(person_id):
            return seat
        raise Forbidden(_("You are watching this table: only its players can do that."))

    def acting_seat_of(self, person_id: int | None) -> int:
        """The seat for which the person moves or resigns now. Refuses anyone who has none."""
        own = self.seat_of(person_id).number
        return acting_seat(self.table, Viewer.of(self.table, person_id)) or own

    def require_host(self, person_id: int | None) -> None:
        if person_id != self.table.host_id:
            raise Forbidden(_("Only the host of this table can do that."))

    def log(
        self,
        payload: Payload,
        seat: int | None = None,
        person: Person | None = None,
        client_id: str = "",
    ) -> Entry:
        table = self.table
        table.log_length += 1
        entry = Entry(
            table_id=table.id,
            number=table.log_length,
            at=self.now,
            kind=payload.kind,
            turn=table.turn,
            seat=seat,
            person=person,
            data=payload.dump(),
            client_id=client_id,
        )
        entry.payload = payload
        self.entries.append(entry)
        return entry

    def set_position(self, position: Position, events: tuple[Event, ...] = ()) -> None:
        table = self.table
        self.set_earlier(recaps.carried_over(table.rules, table.earlier + table.events, events))
        table.position, table.stored_position = position, position.dump()
        table.events, table.stored_events = events, [event.dump() for event in events]

    def set_earlier(self, events: tuple[Event, ...]) -> None:
        self.table.earlier, self.table.stored_earlier = events, [event.dump() for event in events]

    def show(self) -> None:
        """Have displays brought up to date, though the log gains nothing."""
        self._must_show = True

    def redraw(self) -> None:
        """The same, with the lines that they already show."""
        self.table.edition += 1
        self.show()

    def wait_afresh(self) -> None:
        """A new turn begins, or a new wait for players."""
        table = self.table
        table.waiting_since, table.stored_patience, table.stored_expiry = self.now, None, None

    def run_deadlines(self) -> None:
        """Let them run for exactly those whom the table now waits for."""
        table, now = self.table, self.uptime.now
        clocks = deadlines.patience(table, now, self.now), deadlines.expiry(table, now, self.now)
        if clocks != (table.patience, table.expiry):
            table.stored_patience, table.stored_expiry = clocks
            self.show()

    def next_wake(self, bots_at: datetime) -> datetime | None:
        """The next moment at which something happens here with nobody asking."""
        table, now = self.table, self.uptime.now
        due = [clock.deadline for clock in (table.patience, table.expiry) if clock]
        if (clock := table.clock) and (flag := clock.deadline) is not None:
            due.append(flag + policy.lag_allowed(table))
        times = [
            *(deadlines.as_date(each, now, self.now) for each in due if each is not None),
            *deadlines.reminder_times(table, now, self.now).values(),
            *policy.holiday_ends(table, self.now),
        ]
        if _bots_owed(table):
            times.append(bots_at)
        return min(times, default=None)

    def save(self, guards: Sequence[rows.Condition] = ()) -> bool:
        """Returns false, having written nothing, if one of the guards does not hold."""
        table, entries, before = self.table, self.entries, self._before
        if entries:
            hooks.consequences.check(table, entries)
        table.is_news = bool(entries) or self._must_show
        if table.is_news:
            self.run_deadlines()
            table.version += any(entry.kind not in _QUIET for entry in entries)
            # A worker may be thinking about the moves that were already owed: its lease stands.
            lease = table.wake_at if _bots_owed(table) <= self._bots_owed_before else None
            table.wake_at = self.next_wake(bots_at=lease or self.now)
        now = vars(table)
        changed = [name for name in _FIELDS if now[name] != before[name]]
        if not (changed or self._must_show):
            return True
        table.revision += 1
        if not rows.update(table, [*changed, "revision"], guards):
            return False
        # Only now is the table's row sure to be locked, which comes before its seats.
        if "ended_at" in changed:
            for seat in table.seating.values():
                seat.ended_at = table.ended_at
                rows.update(seat, ["ended_at"])
        rows.insert(entries)
        transaction.on_commit(
            partial(table_changed.send_robust, Table, table=table, entries=entries)
        )
        if entries:
            hooks.consequences.follow(table, entries)
        return True


def _bots_owed(table: Table) -> set[tuple[int, int]]:
    """The turn and seat of each move that a bot has yet to make."""
    bots = (number for number, seat in table.seating.items() if seat.bot)
    return {(table.turn, seat) for seat in bots if seat in table.waiting}
