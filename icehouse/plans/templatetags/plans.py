"""What a player is shown of their own plans, at the table."""

from typing import Any

from django import template

from icehouse.plans.selectors import count_played_for, own_lines, planning_seat
from icehouse.tables.models import Table

register = template.Library()


@register.inclusion_tag("plans/note.html")
def plans_note(table: Table, person_id: int | None) -> dict[str, Any]:
    """That lines stand, and that moves were made from them."""
    if not planning_seat(table, person_id):
        return {}
    lines, played = own_lines(table, person_id), count_played_for(table, person_id)
    return {"table": table, "standing": len(lines), "played": played}
