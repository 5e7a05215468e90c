"""What a personal token's owner is told about themselves, by `GET me` and by its stream."""

from typing import Any, cast

from django.db.models import QuerySet

from icehouse.api import outputs
from icehouse.people.models import BLOCKING, Penalty, Person
from icehouse.tables.models import Status, Table
from icehouse.tables.services import presence

#: Of each list, the latest.
MOST_LISTED = 500


def me_json(person: Person) -> outputs.Me:
    """A program that waits here for its move has shown up at its tables."""
    unfinished = person.seats.filter(ended_at=None).values("table_id")
    seated = _latest(Table.objects.filter(pk__in=unfinished).prefetch_related("seats"))
    for table in seated:
        presence.show_up(table, person.pk)
    kept = Table.objects.filter(reservations__person=person, status=Status.OPEN)
    return {
        "id": person.public_id,
        "name": person.name,
        "tables": [mine for table in seated if (mine := _table(table, person))],
        "challenges": [
            {"table": table.id, "from": table.host.public_id, "game": table.game}
            for table in _latest(kept.select_related("host"))
        ],
        "sanctions": [
            {
                "id": each.pk,
                "kind": cast(Any, Penalty.BLOCK if each.penalty in BLOCKING else each.penalty),
                "reason": each.reason,
                "until": each.until.isoformat() if each.until else None,
            }
            for each in person.sanctions.hindering()
        ],
    }


def _latest(tables: QuerySet[Table]) -> QuerySet[Table]:
    return tables.order_by("-created_at")[:MOST_LISTED]


def _table(table: Table, person: Person) -> outputs.MyTable | None:
    seat = table.seat_of(person.pk)
    if seat is None or seat.number in table.position.left:
        return None
    return {
        "id": table.id,
        "game": table.game,
        "status": "open" if table.status == Status.OPEN else "playing",
        "seat": seat.number,
        "turn": table.turn,
        "version": table.version,
        "your_move": seat.number in table.waiting,
    }
