"""Taking a seat. Only a POST does so, because chat apps open every link they are given."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.guards import limits
from icehouse.lib.i18n import words
from icehouse.lib.partings import Parting
from icehouse.lib.refusals import Forbidden, Refusal
from icehouse.lib.text import is_blank
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.names import may_have
from icehouse.people.submissions import submit_once
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels, partings
from icehouse.tables.selectors import find_table, invite_matches
from icehouse.tables.services import offers, seating
from icehouse.tables.views.naming import named_visitor, offered_name


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def invite(request: HttpRequest, table_id: str, secret: str = "") -> HttpResponse:
    """With no secret, this is the way in to a table whose seats are open to anyone."""
    table = find_table(table_id)
    if (person := visitor(request)) and table.seat_of(person.pk):
        return redirect(table)
    if parting := partings.dead_invite(table, request.user.pk, secret):
        return _dead_end(request, table, parting)
    if not invite_matches(table, secret):
        secret = ""
    if request.method != "POST":
        return _page(request, table, secret)
    try:
        _sit(request, table, secret)
    except Refusal as refusal:
        return _page(request, find_table(table_id), secret, refusal)
    return redirect(table)


def _dead_end(request: HttpRequest, table: Table, parting: Parting) -> HttpResponse:
    context = {
        "heading": _("This invite does not work"),
        "parting": parting,
        "watch": "" if partings.was_called_off(table) else table.get_absolute_url(),
    }
    return render(request, "parted.html", context, status=Forbidden.status)


def _sit(request: HttpRequest, table: Table, secret: str) -> None:
    wanted = request.POST.get("seat")
    for number, seat in table.seating.items():
        if wanted == str(number):
            is_usable = may_have(seat.name) and not is_blank(seat.name)
            person = visitor_or_guest(request, seat.name if is_usable else "")
            limits.CHAT.spend(person.pk)
            offers.ask_for_seat(table.id, person, secret, number)
            return
    seating.join(table.id, named_visitor(request, _names_at(table)), secret)


def _page(
    request: HttpRequest, table: Table, secret: str, refusal: Refusal | None = None
) -> HttpResponse:
    absent = policy.absent_seats(table) if secret else []
    context = {
        "table": table,
        "secret": secret,
        "host_name": labels.person_name(table.host),
        "summary": words(table.rules.summary),
        "terms": labels.terms(table),
        "players": [(seat, labels.seat_name(table, seat)) for seat in table.seating],
        "absent": [(seat, labels.seat_name(table, seat)) for seat in absent],
        "name": offered_name(request, _names_at(table)),
        "refusal": refusal,
    }
    return render(request, "tables/invite.html", context, status=refusal.status if refusal else 200)


def _names_at(table: Table) -> list[str]:
    return [seat.name for seat in table.seating.values()]
