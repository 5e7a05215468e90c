"""Talking at a table."""

from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.refusals import Invalid, Missing
from icehouse.tables.models import Kind
from icehouse.tables.selectors import find_chat_line
from icehouse.tables.services._gate import at_table
from icehouse.tables.visibility import Viewer, hears
from icehouse.text import one_line


def speak(table_id: str, person: Person, text: str) -> None:
    """Add a line to the players' chat or, from anyone without a seat, to the spectators'."""
    require_welcome(person)
    if not (line := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(str(person.pk))
    with at_table(table_id) as sitting:
        sitting.log(Kind.CHAT, Viewer.of(sitting.table, person.pk).seat, person, text=line)


def report(table_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention. Once is enough."""
    require_welcome(person)
    with at_table(table_id) as sitting:
        table = sitting.table
        viewer = Viewer.of(table, person.pk)
        if not hears(table, find_chat_line(table, number), viewer):
            raise Missing(_("There is no such line in this chat."))
        if not table.log.filter(kind=Kind.REPORTED, data__line=number).exists():
            table.reported = True
            sitting.log(Kind.REPORTED, viewer.seat, person, line=number)
