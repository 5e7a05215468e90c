"""What notices add to other packages' pages."""

from hashlib import sha256

from django.http import HttpRequest
from django.template.loader import render_to_string

from icehouse.notices.models import Subscription
from icehouse.notices.push.keys import public_key
from icehouse.notices.sockets import count_in_words
from icehouse.notices.waiting import waiting_for
from icehouse.people.guests import visitor
from icehouse.tables import policy
from icehouse.tables.models import Status, Table
from icehouse.tables.selectors import holiday_days_left, holiday_end


def head(request: HttpRequest) -> str:
    if not (person := visitor(request)):
        return ""
    known = Subscription.objects.filter(
        session=request.session.session_key, auth_hash=person.get_session_auth_hash()
    )
    # By these the page can tell that its browser's subscription is one that the site can use.
    prints = [sha256(f"{public_key()} {each.endpoint}".encode()).hexdigest() for each in known]
    context = {"subscribed": " ".join(prints), "table_id": _table_shown(request)}
    return render_to_string("notices/head.html", context, request)


def count(request: HttpRequest) -> str:
    if not (person := visitor(request)):
        return ""
    waiting = sum(each.table.id != _table_shown(request) for each in waiting_for(person))
    return render_to_string(
        "notices/count.html", {"count": waiting, "words": count_in_words(waiting)}
    )


def _table_shown(request: HttpRequest) -> str | None:
    """The table whose own page this is. It speaks for itself, so the count leaves it out."""
    match = request.resolver_match
    return match.kwargs["table_id"] if match and match.view_name == "tables:table" else None


def call(request: HttpRequest) -> str:
    return render_to_string("notices/call.html") if visitor(request) else ""


def account(request: HttpRequest) -> str:
    if not (person := visitor(request)):
        return ""
    context = {
        "holiday_end": holiday_end(person),
        "days_left": holiday_days_left(person),
        "days_a_year": policy.HOLIDAY_DAYS,
    }
    return render_to_string("notices/account.html", context, request)


def push_offer(request: HttpRequest, table: Table) -> str:
    """Only when it is of use: while a friend is awaited, and at the start of a slow game."""
    seat = table.seat_of(request.user.pk)
    is_waiting = table.status == Status.OPEN and (seat or table.host_id == request.user.pk)
    is_starting = seat and table.is_slow and table.turns < 2 * len(table.seating) + 2
    if not (is_waiting or (is_starting and not table.has_ended)):
        return ""
    return render_to_string("notices/push_offer.html", {"is_waiting": is_waiting})
