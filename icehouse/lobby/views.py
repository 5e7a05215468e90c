"""The lobby and "My games". `panels.py` keeps them live."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import all_games
from icehouse.live.tiles import tile
from icehouse.lobby import events, sections, selectors, studies
from icehouse.lobby.cards import Card, cards
from icehouse.lobby.sections import STUDIES, Query, Section
from icehouse.notices.waiting import Waiting, waiting_for
from icehouse.people.guests import visitor


@require_safe
@never_cache
def lobby(request: HttpRequest) -> HttpResponse:
    query = Query.read(request.GET)
    lists, programs = sections.lobby(query), sections.programs(query)
    drawn, coming = _drawn(request, lists, {}), list(events.listed(query))
    playing = (card.table for section, some in drawn if section.key == "playing" for card in some)
    context = {
        "query": query,
        "lineup": sections.lineup(lists, programs, coming),
        "events": events.faces(coming),
        "programs": programs,
        "games": all_games(),
        "offered_games": [game for game in all_games() if query.game in ("", game.key)],
        "sections": drawn,
        "tiles": [(table, tile(table)) for table in playing],
        "card_ids": [key for each in lists if each.key != "playing" for key in each.ids],
    }
    return render(request, "lobby/lobby.html", context)


@require_safe
@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    query = Query.read(request.GET)._replace(game="")
    person = visitor(request)
    going = selectors.games_going(person) if person else None
    lists = sections.mine(query, person, going) if person and going else []
    study_ids = [key for each in lists if each.key == STUDIES for key in each.ids]
    context = {
        "query": query,
        "lineup": sections.lineup(lists),
        "sections": _drawn(request, lists, going.waiting if going else {}),
        "studies": studies.faces(study_ids, person.pk).content if person else {},
        "card_ids": [key for each in lists if each.key != STUDIES for key in each.ids],
    }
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
    tables = {each.key: each.ids for each in lists if each.key != STUDIES}
    drawn = cards([key for ids in tables.values() for key in ids], request.user.pk, waiting)
    return [(each, [drawn[key] for key in tables.get(each.key, ())]) for each in lists]
