"""Starting a game with no link: by a challenge, or with whoever else is looking for one."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

import games
from icehouse.guards import limits
from icehouse.guards.views import wants_json
from icehouse.lib.refusals import Invalid, Refusal
from icehouse.people.guests import require_visitor, visitor
from icehouse.people.models import Person
from icehouse.people.submissions import submit_once
from icehouse.rivals import finding, selectors
from icehouse.rivals.forms import ChallengeForm, settings_of, terms_of
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import find_game, find_table
from icehouse.tables.services.opening import open_table
from icehouse.tables.views.naming import named_visitor, offered_name
from icehouse.tables.views.new import spend_for

_OTHERS_OFFERED = 12
#: In the session: the table that "Find an opponent" last led to.
_FOUND = "found"


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def challenge(request: HttpRequest, public_id: str) -> HttpResponse:
    return challenge_page(request, public_id, lambda table: None)


def challenge_page(
    request: HttpRequest, public_id: str, on_opening: Callable[[Table], None]
) -> HttpResponse:
    """The form comes filled in as the two last played. Its script asks for a summary."""
    person, viewer = selectors.find_person(public_id), visitor(request)
    if person == viewer:
        return redirect("rivals:person", person.public_id)
    asked = find_game(request.GET["game"]) if "game" in request.GET else None
    last = (
        selectors.last_table(viewer.pk, person.pk, asked.key if asked else "") if viewer else None
    )
    game = asked or (last.rules if last else games.all_games()[0])
    others = _others(viewer, person)
    if request.method != "POST" and wants_json(request):
        return JsonResponse({"terms": ChallengeForm(game, person, others, request.GET).terms()})
    if request.method != "POST":
        initial = settings_of(last) if last else {}
        initial["name"] = offered_name(request, [person.name])
        initial["also"] = [seat.public_id for seat in last.seating.values()] if last else []
        return _page(request, ChallengeForm(game, person, others, initial=initial), last=last)
    form, status = ChallengeForm(game, person, others, request.POST), Invalid.status
    try:
        if form.is_valid():
            spend_for(request, form.plan)
            host = named_visitor(request, [person.name])
            with transaction.atomic():
                on_opening(table := open_table(host, form.plan))
            return redirect(table)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        status = refusal.status
    return _page(request, form, status)


@require_POST
@submit_once
def find(request: HttpRequest, game: str) -> HttpResponse:
    rules = find_game(game)
    limits.NEW_TABLES.spend_for(request)
    person = named_visitor(request, finding.names_waiting(rules))
    table = finding.find_opponent(person, rules)
    request.session[_FOUND] = table.id
    return redirect(table)


@require_POST
def look_again(request: HttpRequest, table_id: str) -> HttpResponse:
    """Tells a waiting room's script where to be. Only a table that `find` led to is ever left."""
    person, table = require_visitor(request), find_table(table_id)
    limits.COMMANDS.spend(person.pk)
    if request.session.get(_FOUND) == table.id:
        table = finding.look_again(person, table)
    return JsonResponse({"url": table.get_absolute_url()})


def _others(viewer: Person | None, person: Person) -> list[Person]:
    played = selectors.recent_opponents(viewer, _OTHERS_OFFERED) if viewer else []
    return [other for other in played if other != person]


def _page(
    request: HttpRequest, form: ChallengeForm, status: int = 200, last: Table | None = None
) -> HttpResponse:
    context = {
        "form": form,
        "name": person_name(form.person),
        "games": games.all_games(),
        "terms": terms_of(last) if last else form.terms(),
    }
    return render(request, "rivals/challenge.html", context, status=status)
