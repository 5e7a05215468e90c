"""A person's page."""

from datetime import timedelta
from functools import partial
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

import games
from icehouse.lib.paging import page_number, uncounted_page
from icehouse.lib.site_address import site_url
from icehouse.people.guests import require_visitor, visitor
from icehouse.people.models import Person
from icehouse.rivals import blocks, emblems, selectors
from icehouse.rivals.models import Block, Rating
from icehouse.rivals.selectors import WinLoss
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels

GAMES_A_PAGE = 15
_MOST_PAGES = 1000
_GRAPH_WIDTH, _GRAPH_HEIGHT = 200, 48


class _GameSummary(NamedTuple):
    """How a person does at one game."""

    title: str
    against_people: WinLoss | None
    against_bots: WinLoss | None
    rating: Rating | None
    graph: dict[str, Any] | None


@require_safe
@never_cache
def person_page(request: HttpRequest, public_id: str) -> HttpResponse:
    person, viewer = selectors.find_person(public_id), visitor(request)
    number = page_number(request.GET.get("page", ""), _MOST_PAGES)
    page = uncounted_page(partial(selectors.finished_games, person, viewer), number, GAMES_A_PAGE)
    running = selectors.running_games(person, viewer) if number == 1 else []
    context: dict[str, Any] = {
        "person": person,
        "name": labels.person_name(person),
        "summaries": _summaries(person),
        "games": [_game(table, person) for table in [*running, *page]],
        "page": page,
    }
    if viewer == person:
        context["own_url"] = site_url(request) + reverse("rivals:person", args=[person.public_id])
        context["blocks"] = Block.objects.filter(person=person).select_related("blocked")
    elif viewer:
        context["record"] = selectors.records_against(viewer.pk, [person.pk])[person.pk]
        context["is_blocked"] = person.pk in selectors.blocked_by(viewer.pk)
    return render(request, "rivals/person.html", context)


@require_safe
@cache_control(max_age=int(timedelta(days=30).total_seconds()))
def emblem(request: HttpRequest, public_id: str) -> HttpResponse:
    return HttpResponse(emblems.emblem(public_id), content_type="image/svg+xml")


@require_POST
def block(request: HttpRequest, public_id: str) -> HttpResponse:
    viewer = require_visitor(request)
    person = selectors.find_person(public_id)
    if "undo" in request.POST:
        blocks.unblock(viewer, person)
        words = _("%(name)s is no longer blocked.")
    else:
        blocks.block(viewer, person)
        words = _("%(name)s can no longer challenge you, join your tables or write to you.")
    messages.success(request, words % {"name": labels.person_name(person)})
    return redirect("rivals:person", person.public_id)


def _summaries(person: Person) -> list[_GameSummary]:
    records, ratings = selectors.records_by_game(person), selectors.ratings_of(person)
    found = []
    for game in games.all_games():
        rating = ratings.get(game.key)
        graph = _graph(selectors.rating_history(rating)) if rating else None
        by_kind = (records.get((game.key, False)), records.get((game.key, True)))
        if rating or any(by_kind):
            found.append(_GameSummary(game.title, *by_kind, rating, graph))
    return found


def _graph(history: list[float]) -> dict[str, Any] | None:
    if not history:
        return None
    low, high = min(history), max(history)
    across, up = _GRAPH_WIDTH / (len(history) - 1), _GRAPH_HEIGHT / (high - low or 1)
    points = (f"{n * across:.1f},{(high - value) * up:.1f}" for n, value in enumerate(history))
    return {"points": " ".join(points), "low": round(low), "high": round(high)}


def _game(table: Table, person: Person) -> dict[str, Any]:
    others = [n for n, seat in table.seating.items() if seat.person_id != person.pk]
    return {
        "table": table,
        "others": ", ".join(labels.seat_name(table, seat) for seat in others),
        "result": labels.result_headline(table) if table.has_ended else "",
    }
