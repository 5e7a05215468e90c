"""What puzzles show on other packages' pages."""

from typing import Any

from django import template
from django.http import HttpRequest

import games
from games import Game
from games.curriculum import BASICS, STRATEGY
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.puzzles import improving, presenters
from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.runs import Run
from icehouse.puzzles.streaks import streak_of
from icehouse.study.progress import progress_of

register = template.Library()


@register.inclusion_tag("puzzles/daily.html")
def daily_puzzle(request: HttpRequest) -> dict[str, Any]:
    return presenters.daily_card(visitor(request))


@register.inclusion_tag("puzzles/own_games.html")
def own_games(request: HttpRequest, *, is_own_page: bool = False) -> dict[str, Any]:
    return improving.overview(visitor(request)) | {"is_own_page": is_own_page}


@register.inclusion_tag("puzzles/run_button.html")
def puzzles_button(game: Game[Any]) -> dict[str, Any]:
    return {"game": game, "has_puzzles": bool(puzzles_of(game))}


@register.inclusion_tag("puzzles/for_staff.html")
def practice_summary(person: Person) -> dict[str, Any]:
    return {
        "runs": [Run.of(person, game) for game in games_with_puzzles()],
        "streak": streak_of(person),
        "lessons": [
            (games.game(key), found.get(BASICS), found.get(STRATEGY))
            for key, found in progress_of(person).items()
        ],
    }
