"""What an admin may do. Each act needs a reason, and is written to the logs that it touches."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.people.guests import clean_name
from icehouse.people.models import Person
from icehouse.refusals import Conflict, Invalid
from icehouse.tables.models import Ending, Kind
from icehouse.tables.selectors import find_chat_line
from icehouse.tables.services import _progress, names
from icehouse.tables.services._gate import at_table
from icehouse.tables.services._sitting import Sitting
from icehouse.text import one_line

REASON_LENGTH = 500


def abort_table(table_id: str, admin: Person, reason: str) -> None:
    with at_table(table_id) as sitting:
        if sitting.table.has_ended:
            raise Conflict(_("This table has closed."))
        _log(sitting, admin, "abort", reason)
        _progress.stop(sitting, Ending.MODERATED)


def hide_line(table_id: str, admin: Person, reason: str, line: int) -> None:
    with at_table(table_id) as sitting:
        _log(sitting, admin, "hide", reason, line=find_chat_line(sitting.table, line).number)
        sitting.table.edition += 1


def dismiss_reports(table_id: str, admin: Person, reason: str) -> None:
    """Take a table off the list of those with reported chat."""
    with at_table(table_id) as sitting:
        _log(sitting, admin, "dismiss", reason)
        sitting.table.reported = False


def rename_player(table_id: str, admin: Person, reason: str, person: Person, name: str) -> None:
    """Rename someone everywhere. The act is logged at the table where the admin met them."""
    name = clean_name(name)
    with at_table(table_id) as sitting:
        _log(sitting, admin, "rename", reason, subject=person.pk)
        sitting.table.edition += 1
    names.rename(person, name)


@transaction.atomic
def block_player(
    table_id: str, admin: Person, reason: str, person: Person, *, blocked: bool = True
) -> None:
    """Keep someone from opening tables, taking seats, chatting and changing their name."""
    with at_table(table_id) as sitting:
        _log(sitting, admin, "block" if blocked else "unblock", reason, subject=person.pk)
    person.is_blocked = blocked
    person.save(update_fields=["is_blocked"])


def _log(sitting: Sitting, admin: Person, action: str, reason: str, **details: int) -> None:
    if not (reason := one_line(reason, REASON_LENGTH)):
        raise Invalid(_("Give a reason: it goes into the table's log."))
    sitting.log(Kind.MODERATED, None, admin, action=action, reason=reason, **details)
