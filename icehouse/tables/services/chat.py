"""Talking at a table."""

from icehouse.people.chat import checked_line, no_such_line
from icehouse.people.models import Person
from icehouse.tables import hooks
from icehouse.tables.payloads import Chat, Reported
from icehouse.tables.selectors import find_chat_line, find_logged
from icehouse.tables.services._gate import change_table
from icehouse.tables.visibility import Viewer, hears


def speak(table_id: str, person: Person, text: str, form_id: str = "") -> None:
    """Add a line to the players' chat or, from anyone without a seat, to the spectators'."""
    line, client_id = checked_line(person, text, form_id)
    with change_table(table_id) as change:
        table = change.table
        seat = Viewer.of(table, person.pk).seat
        if not find_logged(table, client_id, seat=seat):
            change.log(Chat(line), seat, person, client_id)


def report(table_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention. Once is enough, until that has been dealt with."""
    with change_table(table_id) as change:
        table = change.table
        viewer, line = Viewer.of(table, person.pk), find_chat_line(table, number)
        if not hears(table, line, viewer):
            raise no_such_line()
        if hooks.consequences.reported(line, person):
            change.log(Reported(number), viewer.seat, person)
