"""What an admin may do. Each act needs a reason, and is written to the log of its table.

Each returns whether it changed anything, so an act that is repeated is not logged again.
"""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.text import is_blank, one_line
from icehouse.lib.topics import LOBBY, announce, profile_topic
from icehouse.people.guests import clean_name
from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Kind
from icehouse.tables.payloads import Moderated
from icehouse.tables.selectors import find_chat_line, read_log
from icehouse.tables.services import _progress, names
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import hidden_lines

REASON_LENGTH = 500


def abort_table(table_id: str, admin: Person, reason: str) -> bool:
    with change_table(table_id) as change:
        if change.table.ending == Ending.MODERATED:
            return False
        if change.table.has_ended:
            raise Conflict(_("This table has closed."))
        _log(change, admin, "abort", reason)
        _progress.stop(change, Ending.MODERATED)
    return True


def hide_line(table_id: str, admin: Person, reason: str, number: int) -> bool:
    with change_table(table_id) as change:
        if find_chat_line(change.table, number).number in hidden_lines(
            read_log(change.table, kinds=[Kind.MODERATED])
        ):
            return False
        _log(change, admin, "hide", reason, line=number)
        change.redraw()
    return True


def dismiss_reports(table_id: str, admin: Person, reason: str) -> bool:
    """Take a table off the list of those with reported chat."""
    with change_table(table_id) as change:
        if not change.table.reported:
            return False
        _log(change, admin, "dismiss", reason)
        change.table.reported = False
    return True


def rename_player(
    table_id: str | None, admin: Person, reason: str, person: Person, name: str
) -> bool:
    """Rename someone everywhere. It is logged at the table where the admin met them, if any."""
    name = clean_name(name)
    if is_new := _set(table_id, admin, "rename", reason, person, name=name):
        names.spread(person)
    return is_new


def block_player(
    table_id: str | None, admin: Person, reason: str, person: Person, *, blocked: bool = True
) -> bool:
    """Keep someone from opening tables, taking seats, chatting and changing their name."""
    action = "block" if blocked else "unblock"
    is_new = _set(table_id, admin, action, reason, person, is_blocked=blocked)
    if blocked:
        names.call_off_invites(person)
    return is_new


def _set(
    table_id: str | None, admin: Person, action: str, reason: str, person: Person, **new: Any
) -> bool:
    """Change a person's fields and log it, both or neither."""
    reason = checked_reason(reason)
    with change_table(table_id) if table_id else transaction.atomic() as change:
        before = lock_person(person)
        if all(getattr(before, field) == value for field, value in new.items()):
            return False
        for field, value in new.items():
            setattr(person, field, value)
        person.save(update_fields=new)
        announce(profile_topic(person.pk), LOBBY)  # It offers no program that is blocked.
        if change:
            details = {"subject": person.pk, "name": before.name, "new_name": new.get("name", "")}
            _log(change, admin, action, reason, **details)
    return True


def _log(change: TableChange, admin: Person, action: str, reason: str, **details: Any) -> None:
    change.log(
        Moderated(action, checked_reason(reason), admin=admin.username, **details), None, admin
    )


def checked_reason(reason: str) -> str:
    if is_blank(reason := one_line(reason, REASON_LENGTH)):
        raise Invalid(_("Give a reason: it goes into the table's log."))
    return reason
