"""What study shows on a table's page."""

from typing import Any

from django import template

from icehouse.rivals.results import ladder_level
from icehouse.study import fair_play, ladder
from icehouse.tables.models import Status, Table
from icehouse.tables.visibility import Viewer

register = template.Library()


@register.inclusion_tag("study/parts/next_level.html")
def next_level(table: Table, person_id: int | None) -> dict[str, Any]:
    """After a game against the computer: the player's record, and the level to try next."""
    level = ladder_level(table)
    if not (level and table.seat_of(person_id) and table.allows.rematches):
        return {}
    rungs = ladder.rungs(person_id, table.rules)
    played = next((rung for rung in rungs if rung.level == level), None)
    return {"game": table.game, "played": played, "next": ladder.next_rung(rungs)}


@register.inclusion_tag("study/parts/all_levels.html")
def all_levels(table: Table, person_id: int | None) -> dict[str, Any]:
    """For whoever plays the computer alone. Once the game ends, `next_level` leads there."""
    people = [seat.person_id for seat in table.seating.values() if not seat.bot]
    is_playing = table.status == Status.PLAYING and not table.is_assigned
    return {"game": table.game} if is_playing and people == [person_id] else {}


@register.inclusion_tag("study/parts/evaluation.html")
def evaluation_bar(table: Table, person_id: int | None) -> dict[str, Any]:
    """A waiting room gets the script alone: it becomes the game's page, and loads none then."""
    return {
        "may_see": fair_play.may_see_evaluation(table, Viewer.of(table, person_id)),
        "table": table,
        "is_playing": table.status == Status.PLAYING,
    }
