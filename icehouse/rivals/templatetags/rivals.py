"""What rivals show on other packages' pages."""

from typing import Any

from django import template

from icehouse.people.models import Person
from icehouse.rivals import selectors
from icehouse.rivals.models import RatingChange
from icehouse.tables.models import Ending, Seat, Status, Table

_OPPONENTS_SHOWN = 6

register = template.Library()


@register.inclusion_tag("rivals/challenges.html")
def open_challenges(person: Person) -> dict[str, Any]:
    return {"challenges": person.reservations.select_related("table__host")}


@register.inclusion_tag("rivals/opponents.html")
def recent_opponents(person: Person) -> dict[str, Any]:
    opponents = selectors.recent_opponents(person, _OPPONENTS_SHOWN)
    records = selectors.records_against(person.pk, [each.pk for each in opponents])
    return {"opponents": [(each, records[each.pk]) for each in opponents]}


@register.inclusion_tag("rivals/score.html")
def lifetime_score(table: Table, person_id: int | None) -> dict[str, Any]:
    """The players' score over all their games, for them alone."""
    if not person_id or not (opponents := _opponents(table, person_id)):
        return {}
    records = selectors.records_against(person_id, opponents)
    changes = RatingChange.objects.filter(table=table, rating__person=person_id)
    counts = table.has_ended and not table.annulled
    return {
        "scores": [(seat, records[pk]) for pk, seat in opponents.items() if records[pk].games],
        "change": changes.select_related("rating").first() if counts else None,
    }


@register.inclusion_tag("rivals/challenge_link.html")
def challenge_link(table: Table, person_id: int | None) -> dict[str, Any]:
    """A stranger who never played is not worth a challenge: the way on is another opponent."""
    never_began = table.ending in (Ending.FORFEIT, Ending.ABORTED)
    if never_began and table.listed and table.open_to_anyone and table.seat_of(person_id):
        return {"finds_another": True, "game": table.game}
    if table.status != Status.OVER or not table.allows.rematches:
        return {}
    return {"seat": next(iter(_opponents(table, person_id).values()), None), "game": table.game}


def _opponents(table: Table, person_id: int | None) -> dict[int, Seat]:
    if not (own := table.seat_of(person_id)):
        return {}
    others = (seat for seat in table.seating.values() if seat is not own)
    return {seat.person_id: seat for seat in others if seat.person_id and seat.public_id}
