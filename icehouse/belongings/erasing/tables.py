"""Their chat at tables, and what admins' acts there say of them."""

from collections.abc import Collection, Sequence
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet

from icehouse.belongings.erasing import rewriting
from icehouse.cases.erasing import keep_line
from icehouse.cases.models import Case
from icehouse.lib.text import ERASED
from icehouse.notices.models import Cause, Notice
from icehouse.people.phrases import wording
from icehouse.tables.models import Entry, Kind, Seat, Table
from icehouse.tables.payloads import Chat
from icehouse.tables.services.redrawing import redraw

_TABLES_AT_ONCE = 50


def erase(selves: Collection[int]) -> None:
    lines = Entry.objects.filter(kind=Kind.CHAT, person__in=selves).order_by()
    _erase_acts(selves, set(lines.values_list("table", "number")))
    said = {table_id for table_id, data in lines.values_list("table", "data") if any(data.values())}
    rewriting.rewrite_tables(said, partial(_erase_lines, selves), _TABLES_AT_ONCE)


def _erase_lines(selves: Collection[int], table_ids: Sequence[str]) -> None:
    # The model's own manager rewrites nothing.
    lines: QuerySet[Entry] = QuerySet(Entry).filter(table__in=table_ids, kind=Kind.CHAT)
    lines = lines.filter(person__in=selves).order_by()
    for case in Case.objects.waiting().filter(table__in=table_ids, line__isnull=False):
        if line := lines.filter(table=case.table_id, number=case.line or 0).first():
            said = line.read(Chat)
            keep_line(case, wording(said.text, said.phrase))
    lines.update(data=Chat("").dump(), client_id="")  # The id is a digest of the text.
    players = Seat.objects.filter(table__in=table_ids).values("person")  # For the index.
    told = Notice.objects.filter(person__in=players, table__in=table_ids, cause=Cause.CHAT)
    told.filter(Exists(lines.filter(table=OuterRef("table"), seat=OuterRef("seat")))).delete()
    redraw(Table.objects.filter(pk__in=table_ids))


def _erase_acts(selves: Collection[int], lines: Collection[tuple[str, int]]) -> None:
    """Only the admin's pages show these, and none of those is live."""
    theirs = Q(person__in=selves) | Q(data__subject__in=list(selves))
    acts = Entry.objects.filter(kind=Kind.MODERATED).order_by()
    for act in acts.filter(theirs | Q(data__has_key="line")):
        before = act.data
        if act.person_id in selves:
            act.data = _without(act.data, "admin")
        if before.get("subject") in selves or (act.table_id, before.get("line")) in lines:
            act.data = _without(act.data, "name", "new_name")
        if act.data != before:
            rewriting.store([act])


def _without(data: dict[str, object], *names: str) -> dict[str, object]:
    return {key: value for key, value in data.items() if key not in names} | {"reason": ERASED}
