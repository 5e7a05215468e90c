"""`{% load coach %}`: what a newcomer is told, before and during their first games."""

from typing import Any

from django import template

from icehouse.lib.i18n import words
from icehouse.tables.models import Table

register = template.Library()


@register.inclusion_tag("tables/coach/goal.html")
def goal(table: Table, is_shut_out: bool = False) -> dict[str, Any]:
    coaching = table.rules.coaching(table.position.state)
    lines = coaching.goal if coaching else (table.rules.summary,)
    return {"game": table.game, "lines": map(words, lines), "is_shut_out": is_shut_out}


@register.simple_tag
def tips(table: Table) -> dict[str, Any]:
    """For `coach.js`. A slow game's player may find that a turn has happened in their absence."""
    coaching = table.rules.coaching(table.position.state)
    return {
        "game": table.game,
        "tips": {cue: words(tip) for cue, tip in coaching.tips.items()} if coaching else {},
        "happened": [event.kind for event in table.events],
    }
