"""The lobby and "My games". Each also answers its own page's question: what has changed?"""

import re
from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import all_games
from icehouse.live.tiles import tile
from icehouse.lobby import sections, selectors
from icehouse.lobby.cards import Card, cards, stamp
from icehouse.lobby.sections import PAGE_SIZE, Query, Section
from icehouse.notices.waiting import Waiting, waiting_for
from icehouse.people.guests import visitor
from icehouse.tables.models import Table

#: A page names the cards that it shows in this header, each as `ID.STAMP`.
SHOWN_HEADER = "Icehouse-Shown"
_SHOWN_CARD = re.compile(r"([a-z0-9]{12})\.(\w{1,21})")
_MOST_SHOWN = 4 * PAGE_SIZE


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    query = Query.read(request.GET)
    lists, programs = sections.lobby(query), sections.programs(query)
    lineup = sections.lineup(lists, programs)
    if SHOWN_HEADER in request.headers:
        return _changes(request, lineup, selectors.listed(), {})
    context: dict[str, Any] = {
        "query": query,
        "lineup": lineup,
        "programs": programs,
        "games": all_games(),
    }
    drawn = _drawn(request, lists, {})
    playing = (card.table for section, some in drawn if section.key == "playing" for card in some)
    context |= {"sections": drawn, "tiles": [(table, tile(table)) for table in playing]}
    return render(request, "lobby/lobby.html", context)


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    query = Query.read(request.GET)._replace(game="")
    person = visitor(request)
    going = selectors.games_going(person) if person else None
    lists = sections.mine(query, person, going) if person and going else []
    lineup, waiting = sections.lineup(lists), going.waiting if going else {}
    if SHOWN_HEADER in request.headers:
        own = selectors.concerning(person) if person else Table.objects.none()
        return _changes(request, lineup, own, waiting)
    context = {"query": query, "lineup": lineup, "sections": _drawn(request, lists, waiting)}
    return render(request, "lobby/mine.html", context)


@require_safe
@never_cache
def next_game(request: HttpRequest) -> HttpResponse:
    """Leads to the most urgent table but the one named by `after`. A move comes before the rest."""
    person, after = visitor(request), request.GET.get("after")
    others = [each for each in (waiting_for(person) if person else ()) if each.table.id != after]
    first = min(others, key=lambda each: not each.is_my_move, default=None)
    return redirect(first.table if first else "lobby:mine")


def _drawn(
    request: HttpRequest, lists: list[Section], waiting: Mapping[str, Waiting]
) -> list[tuple[Section, list[Card]]]:
    drawn = cards([key for section in lists for key in section.table_ids], request.user.pk, waiting)
    return [(section, [drawn[key] for key in section.table_ids]) for section in lists]


def _changes(
    request: HttpRequest, lineup: str, allowed: selectors.Tables, waiting: Mapping[str, Waiting]
) -> HttpResponse:
    """The cards that are out of date, even if they have since left the lists."""
    shown = dict(_SHOWN_CARD.findall(request.headers[SHOWN_HEADER])[:_MOST_SHOWN])
    revisions = allowed.filter(pk__in=shown).values_list("id", "revision")
    stale = [key for key, now in revisions if stamp(now, waiting.get(key)) != shown[key]]
    redrawn = [
        render_to_string("lobby/card.html", {"card": card})
        for card in cards(stale, request.user.pk, waiting).values()
    ]
    return JsonResponse({"lineup": lineup, "cards": redrawn})
