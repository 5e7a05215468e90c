"""Laying a table and filling its seats, for the services that do so."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games import Position, Turn
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.people.models import Person
from icehouse.tables import coaching, policy
from icehouse.tables.clock import Clock, TimeControl
from icehouse.tables.levels import require_level
from icehouse.tables.models import Kind, Seat, Status, Table, by_number
from icehouse.tables.payloads import (
    Created,
    Joined,
    Removed,
    StoodUp,
)
from icehouse.tables.selectors import holiday_end
from icehouse.tables.services import _challenges, _progress
from icehouse.tables.services._change import TableChange


def lay_table(
    host_id: int,
    start: Position,
    opening: Sequence[Turn],
    control: TimeControl | None,
    **fields: Any,
) -> TableChange:
    """A new table with every seat free."""
    now = timezone.now()
    table = Table.objects.create(
        game=start.game.key,
        host_id=host_id,
        stored_start=None if start.is_usual_start else start.dump(),
        stored_position=start.dump(),
        stored_clock=control and Clock.set(control, start.seats),
        opening=len(opening),
        created_at=now,
        waiting_since=now,
        **fields,
    )
    table.seating, table.reserved = {}, {}
    change = TableChange(table)
    change.log(Created(table.stored_position)).person_id = host_id
    for turn in opening:
        _progress.log_turn(change, turn, opening=True)
        _progress.next_turn(change)
    return change


def seat_person(change: TableChange, number: int, person: Person, by_api: bool = False) -> None:
    table = change.table
    away = holiday_end(person) if table.allows.holidays else None
    is_player = not (by_api or person.is_program or person.is_placeholder)
    is_new = table.allows.threats and is_player and not coaching.games_finished(table, person.pk)
    seat = Seat(number=number, holiday_until=away, sees_threats=is_new)
    seat.give_to(person)
    _fill(change, seat)
    change.log(Joined(threats=is_new), number, person)


def seat_bot(change: TableChange, number: int, level: str) -> None:
    if change.table.allows.rating:
        raise Invalid(_("The computer plays no rated games."))
    require_level(change.table.rules, level)
    _fill(change, Seat(number=number, bot=level))
    change.log(Joined(level), number)


def vacate(change: TableChange, seat: Seat, how: StoodUp | Removed) -> None:
    table = change.table
    if not policy.may_reseat(table):
        raise Conflict(_("Seats cannot change after the first move."))
    change.log(how, seat.number, seat.person)
    del table.seating[seat.number]
    seat.delete()
    table.status, table.offers, table.first_move_seconds = Status.OPEN, {}, None
    change.wait_afresh()
    change.redraw()
    _challenges.close_if_nobody_comes(change)


def require_not_removed(table: Table, person: Person) -> None:
    """A new invite is a clean slate, in case the host removed someone by mistake."""
    removals = Q(kind=Kind.REMOVED) & (Q(person=person) | Q(person__heir=person))
    latest = table.log.filter(removals | Q(kind=Kind.INVITE_REPLACED)).last()
    if latest and latest.kind == Kind.REMOVED:
        raise Forbidden(_("The host removed you from this table. Ask for a new invite."))


def start_if_full(change: TableChange) -> None:
    if not change.table.free_seats:
        _progress.start(change)


def _fill(change: TableChange, seat: Seat) -> None:
    table = change.table
    if seat.number not in table.free_seats or seat.number in table.reserved:
        raise Invalid(_("There is no free seat %(seat)d at this table.") % {"seat": seat.number})
    seat.table_id, seat.seen_at, seat.since = table.id, change.now, table.log_length
    seat.save()
    table.seating = by_number([*table.seating.values(), seat])
    change.wait_afresh()
