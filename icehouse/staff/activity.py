"""What a person's page shows: their tables, their chat, and what admins did about them."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from icehouse.people.models import Person
from icehouse.staff import acts
from icehouse.staff.filters import tables_of
from icehouse.staff.pages import as_admin_sees, table_rows
from icehouse.staff.timeline import TimelineRow, timeline
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.payloads import DAMAGE, Moderated

LINES_A_PAGE = 30


class Said(NamedTuple):
    table_id: str
    line: TimelineRow


class Done(NamedTuple):
    """An admin's act. One done at a table has an entry there."""

    at: datetime
    admin: str
    text: str
    reason: str = ""
    table_id: str = ""
    number: int = 0


def of(request: HttpRequest, person: Person) -> dict[str, Any]:
    ids = [person.pk, *person.merged_guests.values_list("pk", flat=True)]
    lines = Entry.objects.filter(kind=Kind.CHAT, person__in=ids).order_by("-at", "-number")
    page = Paginator(lines.select_related("person__heir"), LINES_A_PAGE).get_page(
        request.GET.get("chat")
    )
    return {
        "tables": table_rows(Table.objects.filter(tables_of(person.pk))),
        "chat": _chat(request, list(page)),
        "chat_page": page,
        "acts": _acts(person, ids),
    }


def forget_deleted(instance: Person, created: bool, **_: Any) -> None:
    """Django's own history names people, so it goes when their identity does."""
    if not created and not instance.is_active and instance.heir_id is None:
        _history(instance).delete()


def _chat(request: HttpRequest, lines: Sequence[Entry]) -> list[Said]:
    """Each line as its table's timeline tells it, so that a secret there is one here."""
    tables = Table.objects.prefetch_related("seats").in_bulk({line.table_id for line in lines})
    marks = Entry.objects.filter(table__in=tables, kind__in=[Kind.REPORTED, Kind.MODERATED])
    logs = defaultdict(list)
    for entry in [*lines, *marks.select_related("person__heir")]:
        logs[entry.table_id].append(entry)
    told: dict[tuple[str, int], Said] = {}
    for table in tables.values():
        with suppress(*DAMAGE):  # The table's own page says what is wrong.
            for line in timeline(table, as_admin_sees(request, table, logs[table.id])):
                told[table.id, line.number] = Said(table.id, line)
    return [said for line in lines if (said := told.get((line.table_id, line.number)))]


def _acts(person: Person, ids: Sequence[int]) -> list[Done]:
    done = [
        Done(change.action_time, change.user.get_username(), change.get_change_message())
        for change in _history(person).select_related("user")
    ]
    at_tables = Entry.objects.filter(kind=Kind.MODERATED, data__subject__in=ids).order_by("at")
    for entry in at_tables.select_related("person"):
        act = entry.read(Moderated)
        words = acts.signature(entry), acts.told(act, person), act.reason
        done.append(Done(entry.at, *words, entry.table_id, entry.number))
    return sorted(done, reverse=True)


def _history(person: Person) -> QuerySet[LogEntry]:
    kind = get_content_type_for_model(person)
    return LogEntry.objects.filter(content_type=kind, object_id=str(person.pk))
