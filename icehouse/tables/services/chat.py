"""Talking at a table."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Forbidden
from icehouse.lib.topics import announce, seats_topic
from icehouse.people.chat import NewLine, checked_line, no_such_line
from icehouse.people.models import Person
from icehouse.tables import hooks, policy
from icehouse.tables.models import Kind, Table
from icehouse.tables.payloads import Chat, Reported, SpectatorsChat
from icehouse.tables.selectors import find_chat_line, find_logged, find_table
from icehouse.tables.services._gate import change_table
from icehouse.tables.services.redrawing import redraw
from icehouse.tables.visibility import Viewer, chat_mode, hears


def speak(
    table_id: str, person: Person, text: str = "", form_id: str = "", phrase: str = ""
) -> None:
    """Add a line to the players' chat or, from anyone without a seat, to the spectators'."""
    table = find_table(table_id)
    mode = chat_mode(table, Viewer.of(table, person.pk).seat)
    line = checked_line(person, mode, text, phrase, form_id)
    with change_table(table_id) as change:
        table = change.table
        seat = Viewer.of(table, person.pk).seat
        if not (find_logged(table, line.client_id, seat=seat) or _is_echo(table, person, line)):
            change.log(Chat(line.text, line.phrase), seat, person, line.client_id)


def _is_echo(table: Table, person: Person, line: NewLine) -> bool:
    last = table.log.filter(kind=Kind.CHAT, person=person).last() if line.phrase else None
    return last is not None and line.echoes(last.read(Chat).phrase, last.at)


def set_spectators_chat(table_id: str, person: Person, is_on: bool) -> None:
    limits.CHAT.spend(person.pk)  # Each change has every open page fetch its chat again.
    with change_table(table_id) as change:
        table = change.table
        if not table.is_assigned:
            change.require_host(person.pk)
        elif not policy.runs_spectators_chat(table, person.pk):
            raise Forbidden(_("Only the club’s organisers can do that."))
        if table.spectators_chat != is_on:
            table.spectators_chat = is_on
            change.log(SpectatorsChat(is_on), Viewer.of(table, person.pk).seat, person)
            change.redraw()
            announce(seats_topic(table_id))


@transaction.atomic
def set_mode(tables: QuerySet[Table], mode: str) -> None:
    """Give tables their club's mode. A rematch that begins meanwhile is found by the next pass."""
    behind = tables.exclude(chat=mode)
    while found := list(behind.select_for_update().order_by("pk").values_list("pk", "ended_at")):
        for table_id in [table_id for table_id, ended_at in found if not ended_at]:
            with change_table(table_id) as change:
                change.table.chat = mode
                change.redraw()
                announce(seats_topic(table_id))
        redraw(behind.filter(ended_at__isnull=False), chat=mode)  # They may be thousands.


def report(table_id: str, person: Person, number: int) -> None:
    """Bring a line to the admin's attention. Once is enough, until that has been dealt with."""
    with change_table(table_id) as change:
        table = change.table
        viewer, line = Viewer.of(table, person.pk), find_chat_line(table, number)
        if not hears(table, line, viewer):
            raise no_such_line()
        if hooks.consequences.reported(line, person):
            change.log(Reported(number), viewer.seat, person)
