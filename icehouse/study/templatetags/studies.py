"""Studies on the pages of tables and events, and what a study's page offers for those."""

from datetime import timedelta
from typing import Any

from django import template
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from icehouse.live.panels import once
from icehouse.study.models import Study
from icehouse.study.presenters.commentary import Commentary
from icehouse.study.studies import featuring, together
from icehouse.tables.models import Status, Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.visibility import Viewer

register = template.Library()

#: For so long after a player has opened the study, the others are told that they are at it.
_SITTING = timedelta(hours=1)


@register.simple_tag
def going_over(table: Table, person_id: int | None) -> dict[str, Any]:
    """Empty unless the reader can go over the game with its other players."""
    if not (person_id and together.companions(table, person_id)):
        return {}
    if not (study := together.players_study(table)):
        return {"table": table.id}
    if study.is_hidden or together.is_shut_out(study, person_id):
        return {}
    is_news = study.owner_id != person_id and timezone.now() - study.created_at < _SITTING
    # At an event's table it shares its row with the way back.
    name = Truncator(person_name(study.owner)).chars(12 if table.is_assigned else 24)
    return {"table": table.id, "opener": name if is_news else ""}


@register.inclusion_tag("study/parts/featured.html")
def featured_commentary(table: Table, person_id: int | None) -> dict[str, Any]:
    """For spectators. Its title is left out, so that the offer follows no move and no edit."""
    viewer = Viewer.of(table, person_id)
    if table.status == Status.OPEN or viewer.has_sat:
        return {}
    return {"study_id": once(featuring.featured_id, table.id)}


@register.inclusion_tag("study/parts/oversight.html", takes_context=True)
def oversight(context: template.Context, study: Study, table: Table | None) -> dict[str, Any]:
    has_choice = study.is_featured or bool(table and not table.has_ended)
    return {
        "study": study,
        "table": table,
        "may_feature": has_choice and featuring.may_feature(table, context["user"].pk),
    }


@register.simple_tag
def wall_commentary(table_id: str) -> SafeString:
    return SafeString(Commentary(table_id).draw().content["commentary"])
