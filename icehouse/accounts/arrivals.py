"""What every way of signing in shares: a guest is warned, and what they have can come along."""

from typing import Any

from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from icehouse.accounts import claims, services
from icehouse.belongings.services import holdings
from icehouse.clubs.models import Event, Member, Stage
from icehouse.people import sessions
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.tables.selectors import running_table_ids


def stakes(request: HttpRequest, heir: Person | None = None) -> dict[str, Any]:
    """For `accounts/stakes.html`: who is here, and what they would leave for good."""
    person = visitor(request) if visitor(request) != heir else None
    context = {"person": person, "bring": request.method != "POST" or "bring" in request.POST}
    if person is None or not person.is_guest:
        return context
    return context | {"holdings": holdings(person), "is_playing": running_table_ids(person, 1)}


def sign_in(request: HttpRequest, person: Person) -> Event | None:
    """For someone whose password is right. Returns as `bring_along`, or raises a `Refusal`."""
    event = bring_along(request, person)
    begin(request, person)
    sessions.note_password(request)
    return event


def bring_along(request: HttpRequest, heir: Person) -> Event | None:
    """Do as the form of `accounts/stakes.html` says. Returns an unfinished event that came."""
    services.finish_merging(heir)
    guest, bring = visitor(request), request.POST.get("bring")
    if not bring or guest is None or not guest.is_guest or guest == heir:
        return None
    # A blocked guest can bring nothing along, and is not kept from signing in by it.
    if bring == "any" and (guest.is_blocked or not holdings(guest)):
        return None
    theirs = Event.objects.filter(Q(creator=guest) | Q(pk__in=guest.entries.values("event")))
    event_ids = list(theirs.exclude(status=Stage.OVER).values_list("pk", flat=True))
    services.merge(guest, heir)
    clubs = Member.objects.current().filter(person=heir, club__is_closed=False).values("club")
    return Event.objects.filter(pk__in=event_ids, club__in=clubs).order_by("created_at").last()


@transaction.atomic
def begin(request: HttpRequest, person: Person) -> None:
    """Make this browser the person's, and store its new session."""
    with claims.keeping_push(request, person):
        sessions.begin(request, person)
        request.session.save()
    claims.note(request, person)


def onward(request: HttpRequest, event: Event | None = None) -> str:
    """Where the visitor was going: as the address says, or else back to their event."""
    return asked_next(request) or (event.get_absolute_url() if event else reverse("lobby:mine"))


def asked_next(request: HttpRequest) -> str:
    """The page of this site that the address says to go on to, if it names one."""
    asked = request.GET.get("next", "")
    is_here = url_has_allowed_host_and_scheme(asked, None) and asked[:1] == "/"
    return asked if is_here and asked.isprintable() else ""


def by_way_of_claims(request: HttpRequest, path: str) -> str:
    """`path`, after any question about what the guest brought."""
    if not claims.are_waiting(request):
        return path
    return f"{reverse('accounts:claim')}?{urlencode({'next': path})}"
