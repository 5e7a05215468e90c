"""The way in for a newcomer: the list of games, and each one's rules."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.http import require_safe

import games
from games import Game, Position
from games.records import Record
from icehouse.lib.i18n import words
from icehouse.study.presenters.stage import launch
from icehouse.study.queries import find_game
from icehouse.tables.presenters.samples import sample_scene


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return render(request, "study/learn.html", {"cards": map(_card, games.all_games())})


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    first_game = launch(Record(Position.start(game)))
    context = _card(game) | {"back": way_back(request), "launch": first_game}
    return render(request, [f"rules/{game.key}.html", "study/rules.html"], context)


def way_back(request: HttpRequest) -> str:
    """The path of the table that the visitor came from. Any other address is ignored."""
    try:
        found = resolve(request.GET.get("back", ""))
    except Resolver404:
        return ""
    if found.view_name != "tables:table":
        return ""
    return reverse(found.view_name, args=found.args, kwargs=found.kwargs)


def _card(game: Game[Any]) -> dict[str, Any]:
    return {
        "game": game,
        "summary": words(game.summary),
        "scene": sample_scene(game),
        "has_lesson": bool(game.lesson()),
    }
