"""What an admin may do. Each act needs a reason, and is written to the logs that it touches."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.text import one_line
from icehouse.people.guests import clean_name
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Kind
from icehouse.tables.selectors import find_chat_line
from icehouse.tables.services import _progress, names
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table

REASON_LENGTH = 500


def abort_table(table_id: str, admin: Person, reason: str) -> None:
    with change_table(table_id) as change:
        if change.table.has_ended:
            raise Conflict(_("This table has closed."))
        _log(change, admin, "abort", reason)
        _progress.stop(change, Ending.MODERATED)


def hide_line(table_id: str, admin: Person, reason: str, line: int) -> None:
    with change_table(table_id) as change:
        _log(change, admin, "hide", reason, line=find_chat_line(change.table, line).number)
        change.table.edition += 1


def dismiss_reports(table_id: str, admin: Person, reason: str) -> None:
    """Take a table off the list of those with reported chat."""
    with change_table(table_id) as change:
        _log(change, admin, "dismiss", reason)
        change.table.reported = False


def rename_player(table_id: str, admin: Person, reason: str, person: Person, name: str) -> None:
    """Rename someone everywhere. The act is logged at the table where the admin met them."""
    name = clean_name(name)
    with change_table(table_id) as change:
        _log(change, admin, "rename", reason, subject=person.pk)
        change.table.edition += 1
    names.rename(person, name)


@transaction.atomic
def block_player(
    table_id: str, admin: Person, reason: str, person: Person, *, blocked: bool = True
) -> None:
    """Keep someone from opening tables, taking seats, chatting and changing their name."""
    with change_table(table_id) as change:
        _log(change, admin, "block" if blocked else "unblock", reason, subject=person.pk)
    person.is_blocked = blocked
    person.save(update_fields=["is_blocked"])


def _log(change: TableChange, admin: Person, action: str, reason: str, **details: int) -> None:
    if not (reason := one_line(reason, REASON_LENGTH)):
        raise Invalid(_("Give a reason: it goes into the table's log."))
    change.log(Kind.MODERATED, None, admin, action=action, reason=reason, **details)
