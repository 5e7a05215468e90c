"""Reading planned moves. Each function takes the person who asks, and gives only their own."""

from itertools import takewhile

from icehouse.plans.lines import Line
from icehouse.plans.models import MovePlan
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.payloads import is_planned
from icehouse.tables.selectors import read_turns


def plans_topic(table_id: str, seat: int) -> str:
    """Only the pages of that seat's player follow it."""
    return f"plans:{table_id}:{seat}"


def planning_seat(table: Table, person_id: int | None) -> int | None:
    """The person's seat, if they are playing a game that can be planned."""
    seat = table.seat_of(person_id) if table.allows.plans else None
    return seat.number if seat and policy.is_playing(table, seat.number) else None


def own_lines(table: Table, person_id: int | None) -> list[Line]:
    return lines_at(table.id, table.turn, person_id) if planning_seat(table, person_id) else []


def lines_at(table_id: str, turn: int, person_id: int | None) -> list[Line]:
    plans = MovePlan.objects.filter(table=table_id, turn=turn, person=person_id)
    return plans.values_list("lines", flat=True).first() or []


def count_played_for(table: Table, person_id: int | None) -> int:
    """How many moves their plans have made for a person since the last that they made by hand."""
    if not (table.allows.plans and (seat := table.seat_of(person_id))):
        return 0
    own = [e for e in read_turns(table) if e.seat == seat.number and e.number > seat.since]
    return sum(1 for _ in takewhile(is_planned, (entry.payload for entry in reversed(own))))
