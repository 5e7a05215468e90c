"""The way in for a newcomer: the list of games, and each one's rules."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.http import require_safe

import games
from games import Game, Position
from games.curriculum import STRATEGY
from games.pyramids import SIZES
from games.records import Record
from games.scene import Piece
from icehouse.lib.i18n import words
from icehouse.people.guests import visitor
from icehouse.study.presenters.courses import Course
from icehouse.study.presenters.stage import launch
from icehouse.study.progress import Progress, progress_of
from icehouse.study.queries import find_game
from icehouse.tables.presenters.samples import sample_scene


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    progress = progress_of(visitor(request))
    cards = [
        _card(game) | {"lessons": _lessons(game, progress[game.key])} for game in games.all_games()
    ]
    pyramids = [Piece("pyramid", 1, size) for size in SIZES]
    return render(request, "study/learn.html", {"cards": cards, "pyramids": pyramids})


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    first_game = launch(Record(Position.start(game)))
    context = _card(game, way_back(request)) | {"tab": "rules", "launch": first_game}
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


def _card(game: Game[Any], back: str = "") -> dict[str, Any]:
    return {
        "game": game,
        "summary": words(game.summary),
        "scene": sample_scene(game),
        "equipment": game.equipment and words(game.equipment),
        "course": Course(game, back),
    }


def _lessons(game: Game[Any], found: dict[int, Progress]) -> list[dict[str, Any]]:
    """A game's lessons, each opening where it was left. The one to take next comes first."""
    course = Course(game)
    upcoming = next((each for each in found if not found[each].is_done), None)
    return [
        {
            "url": course.lesson(each, found[each].next_step if found[each].solved else None),
            "progress": found[each],
            "is_strategy": each == STRATEGY,
            "is_next": each == upcoming,
        }
        for each in sorted(found, key=lambda each: each != upcoming)
    ]
