"""The commentary that a table offers its spectators, and that its event's wall shows."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.topics import announce, seats_topic
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.study.models import Study
from icehouse.tables import policy
from icehouse.tables.models import Table


def featured_id(table_id: str) -> str | None:
    found = Study.objects.filter(table=table_id, is_featured=True, is_hidden=False)
    return found.values_list("pk", flat=True).first()


def may_feature(table: Table | None, person_id: int | None) -> bool:
    """Whoever decides what else its spectators get: the host, or an event's organisers."""
    return bool(table and person_id and policy.runs_spectators_chat(table, person_id))


@transaction.atomic
def feature(study: Study, person: Person, *, is_featured: bool) -> None:
    """It takes the place of any other. One can be stopped after the game, but not begun."""
    if not (study.table and may_feature(study.table, person.pk)):
        raise Forbidden(_("Only the table’s host, or its event’s organisers, can do that."))
    require_welcome(person)
    limits.EDITS.spend(person.pk)
    if is_featured and study.table.has_ended:
        raise Conflict(_("The game is over."))
    # Two organisers who choose at once take turns.
    Table.objects.select_for_update(no_key=True).only("id").get(pk=study.table_id)
    if is_featured:
        Study.objects.filter(table=study.table, is_featured=True).update(is_featured=False)
    Study.objects.filter(pk=study.pk).update(is_featured=is_featured)
    announce(seats_topic(study.table.id))
