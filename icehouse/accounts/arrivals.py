"""What every way of signing in shares: a guest is warned, and their games can come along."""

from typing import Any

from django.http import HttpRequest

from icehouse.accounts import services
from icehouse.people import sessions
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.people.signals import progress_sought
from icehouse.tables.selectors import table_ids_of


def stakes(request: HttpRequest, heir: Person | None = None) -> dict[str, Any]:
    """For `accounts/stakes.html`: who is here, and how many games they would leave for good."""
    person = visitor(request) if visitor(request) != heir else None
    games = len(table_ids_of(person)) if person and person.is_guest else 0
    bring = request.method != "POST" or "bring" in request.POST
    return {"person": person, "games": games, "bring": bring}


def sign_in(request: HttpRequest, person: Person) -> None:
    """For someone whose password is right. It may raise a `Refusal`."""
    bring_games(request, person)
    sessions.begin(request, person)


def bring_games(request: HttpRequest, heir: Person) -> None:
    """Do as the form of `accounts/stakes.html` says."""
    services.finish_merging(heir)
    guest, bring = visitor(request), request.POST.get("bring")
    if guest is None or not guest.is_guest or guest == heir:
        return
    if bring and (bring != "any" or table_ids_of(guest) or _has_progress(guest)):
        services.merge(guest, heir)


def _has_progress(guest: Person) -> bool:
    """A blocked guest can bring nothing along, and is not kept from signing in by it."""
    answers = progress_sought.send(Person, person=guest)
    return not guest.is_blocked and any(answer for _receiver, answer in answers)


def already_signed_in(request: HttpRequest) -> Person | None:
    """The visitor, if they have posted their own username."""
    person = visitor(request)
    typed = request.POST.get("username", "").strip()
    return person if person and typed.casefold() == person.username.casefold() else None
