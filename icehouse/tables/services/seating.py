"""The waiting room: who sits where, until the first move."""

from django.utils.translation import gettext as _

from games import Position
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.people.sanctions import at_a_table, is_barred, require_unhindered
from icehouse.tables import policy
from icehouse.tables.models import Kind, Table
from icehouse.tables.payloads import (
    InviteReplaced,
    Removed,
    StoodUp,
)
from icehouse.tables.selectors import invite_matches
from icehouse.tables.services import _challenges, _progress, _seats
from icehouse.tables.services._gate import change_table


def join(table_id: str, person: Person, invite: str, *, by_api: bool = False) -> Table:
    """Take a free seat. Someone who has a seat keeps it, and gets no second one."""
    with change_table(table_id) as change:
        table = change.table
        if table.seat_of(person.pk) is None:
            require_welcome(person)
            require_unhindered(person, *at_a_table(rated=table.rated))
            _seats.seat_person(change, _seat_for(table, person, invite), person, by_api)
            _seats.start_if_full(change)
    return table


def _seat_for(table: Table, person: Person, invite: str) -> int:
    kept = table.reservation_of(person.pk)
    if not (kept or table.open_to_anyone or invite_matches(table, invite)):
        if not table.is_challenge:
            raise Forbidden(_("This invite is not valid. Ask the host for a new one."))
        if not (table.has_ended and _was_challenged(table, person)):
            raise Forbidden(_("The seats at this table are kept for other people."))
    if table.has_ended or (table.free_seats and _may_not_start(table)):
        raise Conflict(_("This table has closed."))
    if kept:
        table.reserved.pop(kept.number).delete()
        return kept.number
    if not table.free_seats:
        raise Conflict(_("Every seat at this table is taken. You can watch the game."))
    _seats.require_not_removed(table, person)
    return table.free_seats[0]


def _may_not_start(table: Table) -> bool:
    seated = (seat.person for seat in table.seating.values() if seat.person)
    return table.host.is_blocked or (table.rated and any(map(is_barred, seated)))


def add_bot(table_id: str, person_id: int | None, seat: int, level: str) -> None:
    with change_table(table_id) as change:
        change.require_host(person_id)
        require_welcome(change.table.host)
        if (taken := change.table.seating.get(seat)) and level and taken.bot == level:
            return
        if not change.table.allows.bots:
            raise Invalid(_("The computer cannot take a seat at this table."))
        _seats.seat_bot(change, seat, level)
        _seats.start_if_full(change)


def stand_up(table_id: str, person_id: int | None) -> None:
    """Give up a seat before the first move, or decline the challenge that keeps one."""
    with change_table(table_id) as change:
        if kept := change.table.reservation_of(person_id):
            _challenges.turn_down(change, kept)
        elif change.table.is_challenge and person_id == change.table.host_id:
            raise Conflict(_("To withdraw your challenge, cancel the table."))
        else:
            _seats.vacate(change, change.seat_of(person_id), StoodUp())


def remove(table_id: str, person_id: int | None, seat: int) -> None:
    """The host frees a seat. The invite still works, but no longer for whoever sat there."""
    with change_table(table_id) as change:
        change.require_host(person_id)
        if not (taken := change.table.seating.get(seat)):
            raise Conflict(_("That seat is already free."))
        _seats.vacate(change, taken, Removed())


def replace_invite(table_id: str, person_id: int | None, number: int | None = None) -> None:
    """With the `number` of the invite that the host saw, a duplicate submit replaces nothing."""
    with change_table(table_id) as change:
        change.require_host(person_id)
        if change.table.has_ended:
            raise Conflict(_("This table has closed."))
        if number in (None, change.table.invite_number):
            change.table.invite_number += 1
            change.log(InviteReplaced())


def start_early(table_id: str, person_id: int | None) -> None:
    """Start with those who have come. They keep their order, and close up the free seats."""
    with change_table(table_id) as change:
        change.require_host(person_id)
        table = change.table
        if not policy.may_start_early(table):
            raise Conflict(_("The game cannot start with the players who are here."))
        renumbered = [[old, new] for new, old in enumerate(table.seating, 1)]
        table.seating = {new: table.seating[old] for old, new in renumbered}
        for number, seat in table.seating.items():
            seat.number = number
            seat.save(update_fields=["number"])
        options = dict(table.position.options)
        change.set_position(Position.start(table.rules, len(renumbered), **options))
        table.offers = {}
        _progress.start(change, renumbered=renumbered)


def _was_challenged(table: Table, person: Person) -> bool:
    return table.log.filter(kind=Kind.CHALLENGED, person=person).exists()
