"""What the staff's own pages share."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from icehouse.people.models import Person
from icehouse.staff.access import may_moderate
from icehouse.staff.labels import ending_label, game_title
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.labels import result_headline, seat_name
from icehouse.tables.selectors import read_log
from icehouse.tables.visibility import Viewer, visible_log

_ROWS = 10


class TableRow(NamedTuple):
    id: str
    game: str
    players: list[tuple[int, str]]
    state: str
    at: datetime
    turns: int
    is_rated: bool


def admin_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    shared = admin.site.each_context(request) | {"may_act": may_moderate(request.user)}
    return render(request, template, shared | context)


def as_admin_sees(request: HttpRequest, table: Table, entries: Sequence[Entry]) -> list[Entry]:
    """The entries with their secrets withheld. No staff page shows an entry without this."""
    return visible_log(table, entries, Viewer.of(table, request.user.pk, is_admin=True))


def admins_log(request: HttpRequest, table: Table) -> list[Entry]:
    return as_admin_sees(request, table, read_log(table))


def people_in(log: Sequence[Entry]) -> dict[int, Person]:
    """Everyone who has hosted, sat or spoken at a table, by id. A guest's heir stands for them."""
    met = (entry.author for entry in log if entry.kind != Kind.MODERATED)
    return {person.pk: person for person in met if person and not person.is_placeholder}


def table_rows(tables: QuerySet[Table]) -> list[TableRow]:
    """The latest few tables, for a page that links to the rest."""
    return [table_row(table) for table in latest_tables(tables, _ROWS)]


def latest_tables(tables: QuerySet[Table], most: int) -> list[Table]:
    light = tables.defer("sealed", "stored_position", "stored_events").prefetch_related("seats")
    return list(light.order_by("-created_at")[:most])


def table_row(table: Table) -> TableRow:
    state = table.get_status_display()
    if table.has_ended:
        state = f"{result_headline(table)} · {ending_label(table.game, table.ending)}"
    players = [(seat, seat_name(table, seat)) for seat in table.seating]
    game = game_title(table.game)
    return TableRow(table.id, game, players, state, table.created_at, table.turns, table.rated)
