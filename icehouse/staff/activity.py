"""What a person's page shows: their tables, their chat, and what admins did about them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.http import HttpRequest

from icehouse.belongings.admin_history import admin_history
from icehouse.people.models import Person
from icehouse.staff import acts, chat
from icehouse.staff.filters import tables_of
from icehouse.staff.pages import table_rows
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.payloads import Moderated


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
    return {
        "tables": table_rows(Table.objects.filter(tables_of(person.pk))),
        **chat.said_by(request, ids),
        "acts": _acts(person, ids),
    }


def _acts(person: Person, ids: Sequence[int]) -> list[Done]:
    done = [
        Done(change.action_time, change.user.get_username(), change.get_change_message())
        for change in admin_history(person).select_related("user")
    ]
    at_tables = Entry.objects.filter(kind=Kind.MODERATED, data__subject__in=ids).order_by("at")
    for entry in at_tables.select_related("person"):
        act = entry.read(Moderated)
        words = acts.signature(entry), acts.told(act, person), act.reason
        done.append(Done(entry.at, *words, entry.table_id, entry.number))
    return sorted(done, reverse=True)
