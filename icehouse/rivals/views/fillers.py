"""What rivals add to other packages' pages."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from icehouse.people.guests import visitor
from icehouse.rivals import selectors
from icehouse.rivals.models import RatingChange
from icehouse.tables.forms import new_request_id
from icehouse.tables.models import Seat, Status, Table

_OPPONENTS_SHOWN = 6


def home(request: HttpRequest) -> str:
    if not (person := visitor(request)):
        return ""
    opponents = selectors.recent_opponents(person, _OPPONENTS_SHOWN)
    records = selectors.records_against(person.pk, [each.pk for each in opponents])
    context = {
        "challenges": person.reservations.select_related("table__host"),
        "opponents": [(each, records[each.pk]) for each in opponents],
    }
    return render_to_string("rivals/home.html", context)


def find_button(request: HttpRequest, game: str) -> str:
    return render_to_string("rivals/find.html", {"game": game})


def account(request: HttpRequest) -> str:
    person = visitor(request)
    return render_to_string("rivals/account.html", {"person": person}) if person else ""


def meanwhile(request: HttpRequest, table: Table) -> str:
    if not (table.open_to_anyone and table.seat_of(request.user.pk)):
        return ""
    context = {"table": table, "request_id": new_request_id()}
    return render_to_string("rivals/meanwhile.html", context, request)


def score(request: HttpRequest, table: Table) -> str:
    """The players' lifetime score, for them alone."""
    if not (opponents := _opponents(request, table)) or not request.user.pk:
        return ""
    records = selectors.records_against(request.user.pk, opponents)
    changes = RatingChange.objects.filter(table=table, rating__person=request.user.pk)
    context = {
        "scores": [(seat, records[pk]) for pk, seat in opponents.items()],
        "change": changes.select_related("rating").first() if table.has_ended else None,
    }
    return render_to_string("rivals/score.html", context)


def challenge_link(request: HttpRequest, table: Table) -> str:
    if table.status != Status.OVER or not table.allows.rematches:
        return ""
    opponents = list(_opponents(request, table).values())
    context = {"seat": opponents[0], "game": table.game} if opponents else None
    return render_to_string("rivals/challenge_link.html", context) if context else ""


def _opponents(request: HttpRequest, table: Table) -> dict[int, Seat]:
    if not (own := table.seat_of(request.user.pk)):
        return {}
    others = (seat for seat in table.seating.values() if seat is not own)
    return {seat.person_id: seat for seat in others if seat.person_id and seat.public_id}
