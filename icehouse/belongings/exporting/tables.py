"""The parts of a download that come from tables' logs, where secrets are."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.db.models import QuerySet

from icehouse.belongings import logs
from icehouse.belongings.exporting.terms import Order, Row
from icehouse.plans.models import MovePlan
from icehouse.tables.models import Entry, Table
from icehouse.tables.payloads import Secret
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer, sealed_move, visible_log

_OF_A_MOVE = ("move", "moves", "sent", "took", "via", "offer", "cause")


def chat(order: Order, lines: QuerySet[Entry]) -> Iterator[Row]:
    for table_id, run in groupby(lines.order_by("table", "number"), lambda line: line.table_id):
        said = list(run)
        if order.admin:
            table = find_table(table_id)
            said = visible_log(table, said, Viewer.of(table, order.admin.pk, is_admin=True))
        for line in said:
            if not isinstance(line.payload, Secret):
                where = {"table": table_id, "number": line.number, "seat": line.seat}
                yield where | {"at": line.at} | line.data


def play(order: Order, table_ids: Sequence[str]) -> Iterator[Row]:
    """What they did from their seat in each finished game, and when."""
    tables = Table.objects.only("host", "one_device", "status").in_bulk(table_ids)
    ended = [table_id for table_id in table_ids if tables[table_id].has_ended]
    for table_id, log in logs.whole_logs(ended).items():
        if theirs := list(logs.from_their_seat(tables[table_id], log, order.selves)):
            yield {"table": table_id, "entries": [_entry(entry) for entry in theirs]}


def _entry(entry: Entry) -> Row:
    details = {key: entry.data[key] for key in _OF_A_MOVE if key in entry.data}
    return {"at": entry.at, "kind": entry.kind, "seat": entry.seat} | details


def sealed(order: Order) -> Iterator[Row]:
    """Their own moves that are still secret, which go to nobody but them."""
    running = order.person.seats.filter(ended_at=None).values_list("table", flat=True)
    for table in map(find_table, () if order.admin else running):
        if move := sealed_move(table, Viewer.of(table, order.person.pk)):
            yield {"table": table.id, "move": move}


def plans(order: Order, rows: QuerySet[MovePlan]) -> Iterator[Row]:
    """Their planned moves, which likewise go to nobody but them."""
    for plan in () if order.admin else rows:
        yield {"table": plan.table_id, "seat": plan.seat, "turn": plan.turn, "lines": plan.lines}
