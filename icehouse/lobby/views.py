"""The lobby and "My games". Each also answers its own page's question: what has changed?"""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import all_games
from icehouse.lobby import sections, selectors
from icehouse.lobby.cards import cards
from icehouse.lobby.sections import PAGE_SIZE, Query, Section
from icehouse.people.guests import visitor
from icehouse.tables.models import Table

#: A page names the cards that it shows in this header, each as `ID.REVISION`.
SHOWN_HEADER = "Icehouse-Shown"
_SHOWN_CARD = re.compile(r"([a-z0-9]{12})\.([0-9]{1,10})")
_MOST_SHOWN = 3 * PAGE_SIZE


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    query = Query.read(request.GET)
    lists = sections.lobby(query)
    if SHOWN_HEADER in request.headers:
        return _changes(request, lists, selectors.listed())
    return _page(request, "lobby/lobby.html", query, lists)


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    query, person = Query.read(request.GET)._replace(game=""), visitor(request)
    lists = sections.mine(query, person)
    if SHOWN_HEADER in request.headers:
        own = selectors.tables_of(person) if person else Table.objects.none()
        return _changes(request, lists, own)
    return _page(request, "lobby/mine.html", query, lists)


def _page(request: HttpRequest, template: str, query: Query, lists: list[Section]) -> HttpResponse:
    drawn = cards([key for section in lists for key in section.table_ids], request.user.pk)
    context = {
        "query": query,
        "games": all_games(),
        "sections": [(section, [drawn[key] for key in section.table_ids]) for section in lists],
        "lineup": sections.lineup(lists),
    }
    return render(request, template, context)


def _changes(request: HttpRequest, lists: list[Section], allowed: selectors.Tables) -> HttpResponse:
    """The cards that are out of date, even if they have since left the lists."""
    shown = dict(_SHOWN_CARD.findall(request.headers[SHOWN_HEADER])[:_MOST_SHOWN])
    revisions = allowed.filter(pk__in=shown).values_list("id", "revision")
    stale = [key for key, revision in revisions if revision != int(shown[key])]
    redrawn = [
        render_to_string("lobby/card.html", {"card": card})
        for card in cards(stale, request.user.pk).values()
    ]
    return JsonResponse({"lineup": sections.lineup(lists), "cards": redrawn})
