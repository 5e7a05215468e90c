"""Talking at a table."""

from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Missing
from icehouse.lib.text import checked_id, is_blank, one_line
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.tables.payloads import (
    Chat,
    Reported,
)
from icehouse.tables.selectors import find_chat_line, find_logged, waiting_reports
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import Viewer, hears


def speak(table_id: str, person: Person, text: str, client_id: str = "") -> None:
    """Add a line to the players' chat or, from anyone without a seat, to the spectators'."""
    require_welcome(person)
    if is_blank(line := one_line(text, limits.CHAT_LENGTH)):
        raise Invalid(_("Type something to say."))
    limits.CHAT.spend(str(person.pk))
    with change_table(table_id) as change:
        table = change.table
        seat = Viewer.of(table, person.pk).seat
        if not find_logged(table, client_id := checked_id(client_id), seat=seat):
            change.log(Chat(line), seat, person, client_id)


def report(table_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention. Once is enough, until that is dismissed."""
    require_welcome(person)
    with change_table(table_id) as change:
        table = change.table
        viewer = Viewer.of(table, person.pk)
        if not hears(table, find_chat_line(table, number), viewer):
            raise Missing(_("There is no such line in this chat."))
        if number not in waiting_reports(table):
            table.reported = True
            change.log(Reported(number), viewer.seat, person)
