"""What the review's own pages share."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from icehouse.people.models import Person
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.selectors import read_log
from icehouse.tables.visibility import Viewer, visible_log


def admin_page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, admin.site.each_context(request) | context)


def admins_log(request: HttpRequest, table: Table) -> list[Entry]:
    """The log as this admin may see it. No page of the review reads it in any other way."""
    return visible_log(table, read_log(table), Viewer.of(table, request.user.pk, is_admin=True))


def people_in(log: Sequence[Entry]) -> dict[int, Person]:
    """Everyone who has hosted, sat or spoken at a table, by id."""
    return {e.person.pk: e.person for e in log if e.person and e.kind != Kind.MODERATED}
