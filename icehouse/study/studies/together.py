"""The one study in which a table's players go over their finished game."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.rivals.selectors import estranged
from icehouse.study.analysis import Analysis
from icehouse.study.models import Study
from icehouse.study.sources import find_source
from icehouse.study.studies import services
from icehouse.study.studies.reading import find_study
from icehouse.tables.models import Table


def players_study(table: Table) -> Study | None:
    found = Study.objects.filter(table=table, is_for_players=True)
    return found.select_related("owner").defer("notes").first()


def companions(table: Table, person_id: int | None) -> list[Person]:
    """With whom a player can go over a game: its other people, unless a block parts them."""
    if not (person_id and table.has_ended and table.turns and table.seat_of(person_id)):
        return []
    seated = {seat.person_id for seat in table.seating.values() if seat.person_id} - {person_id}
    if table.one_device or not seated:
        return []
    people = Person.objects.filter(is_active=True, is_program=False, is_blocked=False)
    return list(people.filter(pk__in=seated - estranged(Person(pk=person_id))).order_by("pk"))


def is_shut_out(study: Study, person_id: int) -> bool:
    """Whether its owner has blocked a player, or a block parts a newcomer from any editor."""
    if study.owner.blocks.filter(blocked=person_id).exists():
        return True
    writers = {*study.editors.filter(may_write=True).values_list("person", flat=True)}
    return person_id not in writers and not writers.isdisjoint(estranged(Person(pk=person_id)))


def open_study(table: Table, person: Person) -> Study:
    """Make it or join it, as the case may be. Raises a `Refusal`."""
    require_welcome(person)
    if not table.seat_of(person.pk):
        raise Forbidden(_("Only the game’s players can go over it together."))
    if not table.has_ended:
        raise Conflict(_("You can analyse your own game only once it is over."))
    if not (study := players_study(table)):
        try:
            return _make(table, person)
        except IntegrityError:  # Another player pressed at the same moment.
            if not (study := players_study(table)):
                raise
    return _join(find_study(study.id), person)


@transaction.atomic
def _make(table: Table, person: Person) -> Study:
    if not (others := companions(table, person.pk)):
        raise Conflict(_("There is nobody with whom you can go over this game."))
    study = services.create(person, Analysis.along(find_source(table.id), table.opening))
    Study.objects.filter(pk=study.pk).update(is_for_players=True)
    for other in others:
        if not is_shut_out(study, other.pk):
            services.admit(study, other)
    services.announce_everywhere(study)
    return study


@transaction.atomic
def _join(study: Study, person: Person) -> Study:
    if Study.objects.select_for_update().filter(pk=study.pk).only("id").first():
        if is_shut_out(study, person.pk):
            raise Forbidden(
                _("You have blocked one of this study’s editors, or they have blocked you.")
            )
        services.admit(study, person)
    return study
