"""Editing planned moves, and playing them.

An edit takes the table's lock, so that it comes wholly before or after the opponent's move. It
writes nothing to the table.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.topics import announce
from icehouse.people.admission import shut_out
from icehouse.plans.lines import Line, Referee, conflict, covers, reply, require_few
from icehouse.plans.models import MovePlan
from icehouse.plans.selectors import own_lines, planning_seat, plans_topic
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.selectors import find_table


class Edit(NamedTuple):
    """A seat's lines before and after, and its table as it then stood."""

    table: Table
    before: list[Line]
    after: list[Line]


def replace(table_id: str, person_id: int, turn: int, lines: Sequence[Sequence[str]]) -> Edit:
    """These lines take the place of all others."""
    checked = _checked(table_id, person_id, turn, lines)
    return _edit(table_id, person_id, turn, lambda _before: checked)


def add(table_id: str, person_id: int, turn: int, line: Sequence[str]) -> Edit:
    """One more line. It takes the place of those that it contradicts or continues."""
    [new] = _checked(table_id, person_id, turn, [line])

    def with_it(before: list[Line]) -> list[Line]:
        if any(covers(old, new) for old in before):
            return before
        after = [*(old for old in before if not (conflict(old, new) or covers(new, old))), new]
        require_few(after)
        return after

    return _edit(table_id, person_id, turn, with_it)


def remove(table_id: str, person_id: int, turn: int, line: Line) -> Edit:
    return _edit(table_id, person_id, turn, lambda before: [old for old in before if old != line])


def answer(table: Table, move: str) -> str | None:
    """What the seat that is now awaited has planned against `move`. Its lines move on, or go.

    It runs in that move's transaction, so the answer is played with it or not at all.
    """
    seat = table.waiting[0]
    if not (plan := MovePlan.objects.filter(table=table, seat=seat).first()):
        return None
    stands = plan.turn == table.turn - 1 and not shut_out([plan.person_id])
    found = reply(plan.lines, move, table.position) if stands else None
    if found and found[1]:
        MovePlan.objects.filter(pk=plan.pk).update(turn=table.turn + 1, lines=found[1])
    else:
        plan.delete()
    return found[0] if found else None


def follow(table: Table, entries: Sequence[Entry]) -> None:
    """Clear the plans that a change makes void. A guest who signs in keeps theirs."""
    plans = MovePlan.objects.filter(table=table)
    for entry in entries:
        if entry.kind in (Kind.ENDED, Kind.TAKEN_BACK, Kind.STOOD_UP, Kind.REMOVED):
            plans.delete()
        elif entry.kind == Kind.HANDED_OVER and entry.seat:
            of_seat = plans.filter(seat=entry.seat)
            if not of_seat.filter(person__heir=entry.person).update(person=entry.person):
                of_seat.delete()


def _checked(
    table_id: str, person_id: int, turn: int, lines: Sequence[Sequence[str]]
) -> list[Line]:
    """Before the lock is taken, since it can be slow. A turn has only one position."""
    table = find_table(table_id)
    seat = _require_planner(table, person_id, turn)
    if lines and seat in table.waiting:
        raise Conflict(_("It is your move. You can plan once you have made it."))
    limits.PLANS.spend(person_id)
    return Referee(table.position, seat).check(lines)


@transaction.atomic
def _edit(
    table_id: str, person_id: int, turn: int, change: Callable[[list[Line]], list[Line]]
) -> Edit:
    table = find_table(table_id, lock=True)
    seat = _require_planner(table, person_id, turn)
    before = own_lines(table, person_id)
    if (after := change(before)) != before:
        MovePlan.objects.filter(table=table, seat=seat).delete()
        if after:
            MovePlan.objects.create(
                table=table, seat=seat, person_id=person_id, turn=turn, lines=after
            )
        announce(plans_topic(table.id, seat))
    return Edit(table, before, after)


def _require_planner(table: Table, person_id: int, turn: int) -> int:
    if not table.seat_of(person_id):
        raise Forbidden(_("You are watching this table: only its players can do that."))
    if not table.allows.plans:
        raise Conflict(_("Moves can be planned only where players take turns, with days a move."))
    if not (seat := planning_seat(table, person_id)):
        is_over = table.has_ended or table.position.left
        raise Conflict(_("The game is over.") if is_over else _("The game has not started yet."))
    if turn != table.turn:
        raise Conflict(_("The game has moved on, so your plans were not changed."))
    return seat
