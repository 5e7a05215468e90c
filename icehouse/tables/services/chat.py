"""Talking at a table."""

from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Missing
from icehouse.lib.text import one_line
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.tables.models import Kind
from icehouse.tables.selectors import find_chat_line
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import Viewer, hears


def speak(table_id: str, person: Person, text: str) -> None:
    """Add a line to the players' chat or, from anyone without a seat, to the spectators'."""
    require_welcome(person)
    if not (line := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(str(person.pk))
    with change_table(table_id) as change:
        change.log(Kind.CHAT, Viewer.of(change.table, person.pk).seat, person, text=line)


def report(table_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention. Once is enough."""
    require_welcome(person)
    with change_table(table_id) as change:
        table = change.table
        viewer = Viewer.of(table, person.pk)
        if not hears(table, find_chat_line(table, number), viewer):
            raise Missing(_("There is no such line in this chat."))
        if not table.log.filter(kind=Kind.REPORTED, data__line=number).exists():
            table.reported = True
            change.log(Kind.REPORTED, viewer.seat, person, line=number)
