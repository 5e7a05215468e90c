"""What an admin may do at a table. Each act needs a reason, and is written to its log.

Each returns whether it changed anything, so an act that is repeated is not logged again.
"""

import time
from collections.abc import Iterable

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.text import is_blank, one_line
from icehouse.people.models import Person
from icehouse.tables.models import Ending, Kind, Status, Table
from icehouse.tables.payloads import DAMAGE, Moderated
from icehouse.tables.selectors import find_chat_line, read_log
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import hidden_lines

REASON_LENGTH = 500
#: Between two tables, so that SQLite is mostly free for moves.
_PAUSE_SECONDS = 0.01


def abort_table(table_id: str, admin: Person, reason: str) -> bool:
    with change_table(table_id) as change:
        if change.table.ending == Ending.MODERATED:
            return False
        if change.table.has_ended:
            raise Conflict(_("This table has closed."))
        _log(change, admin, "abort", reason)
        _progress.stop(change, Ending.MODERATED)
    return True


def annul_tables(ids: Iterable[str], admin: Person | None, reason: str, *, annulled: bool) -> int:
    """Returns how many changed."""
    changed = 0
    for table_id in ids:
        changed += annul_table(table_id, admin, reason, annulled=annulled)
        time.sleep(_PAUSE_SECONDS)
    return changed


def annul_table(table_id: str, admin: Person | None, reason: str, *, annulled: bool = True) -> bool:
    """Have a game count for nothing, or count again. With no admin, it is the command line's act.

    Records follow at once, and ratings by a job.
    """
    with change_table(table_id) as change:
        require_result(change.table)
        if change.table.annulled == annulled:
            return False
        _log(change, admin, "annul" if annulled else "restore", reason)
        change.table.annulled = annulled
    return True


def require_result(table: Table) -> None:
    if table.status != Status.OVER:
        raise Conflict(_("Only a game that has a result can be annulled."))
    try:
        _readable = table.position
    except DAMAGE:
        raise Conflict(_("Table %(id)s is damaged. Verify it.") % {"id": table.id}) from None


def hide_line(
    table_id: str, admin: Person, reason: str, number: int, *, hidden: bool = True
) -> bool:
    with change_table(table_id) as change:
        line = find_chat_line(change.table, number)
        if hidden == (line.number in hidden_lines(read_log(change.table, kinds=[Kind.MODERATED]))):
            return False
        _log(change, admin, "hide" if hidden else "show", reason, line=number)
        change.redraw()
    return True


def _log(
    change: TableChange, admin: Person | None, action: str, reason: str, line: int | None = None
) -> None:
    username = admin.username if admin else ""
    change.log(Moderated(action, checked_reason(reason), line, admin=username), None, admin)


def checked_reason(reason: str) -> str:
    if is_blank(reason := one_line(reason, REASON_LENGTH)):
        raise Invalid(_("Give a reason: it goes on record."))
    return reason
