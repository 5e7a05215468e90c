"""Making an event."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

import games
from icehouse.clubs import limits
from icehouse.clubs.forms import EventForm
from icehouse.clubs.models import Club, Event
from icehouse.clubs.services import clubs, entries, events
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.people.submissions import submit_once
from icehouse.tables.selectors import find_game
from icehouse.tables.views.naming import named_visitor, offered_name


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def new_event(request: HttpRequest) -> HttpResponse:
    game = find_game(request.GET["game"]) if "game" in request.GET else games.all_games()[0]
    organised = Club.objects.filter(members__person=request.user.pk, members__is_organiser=True)
    homes = list(organised.filter(is_closed=False).order_by("-created_at"))
    status = 200
    if request.method != "POST":
        initial = {"name": offered_name(request), "title": _("Game night")}
        if "club" in request.GET:
            initial["club"] = request.GET["club"]
        form = EventForm(game, homes, initial=initial)
    else:
        form, status = EventForm(game, homes, request.POST), Invalid.status
        try:
            if form.is_valid():
                return redirect(_make(named_visitor(request), form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context: dict[str, object] = {"form": form, "games": games.all_games()}
    context["may_name"] = clubs.may_choose_names(visitor(request))
    return render(request, "clubs/new.html", context, status=status)


def _make(person: Person, form: EventForm) -> Event:
    limits.MAKING.spend(person.pk)
    data, programme = form.cleaned_data, form.programme()
    with transaction.atomic():
        club_id = data["club"] or clubs.make_club(person, programme.name).id
        event = events.make_event(club_id, person, programme)
        return entries.enter(event.id, person) if data["plays"] else event
