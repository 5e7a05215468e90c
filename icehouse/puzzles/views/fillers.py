"""What puzzles add to other packages' pages."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

import games
from games import Game
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.puzzles import presenters
from icehouse.puzzles.collection import games_with_puzzles, puzzles_of
from icehouse.puzzles.lessons import progress_of
from icehouse.puzzles.runs import Run
from icehouse.puzzles.streaks import streak_of


def daily_card(request: HttpRequest) -> str:
    return render_to_string("puzzles/daily.html", presenters.daily_card(visitor(request)))


def lesson_progress(request: HttpRequest, game: Game[Any]) -> str:
    progress = progress_of(visitor(request), game)
    context = {"game": game, "progress": progress}
    return render_to_string("puzzles/lesson_progress.html", context) if progress.solved else ""


def run_button(request: HttpRequest, game: Game[Any]) -> str:
    return render_to_string("puzzles/run_button.html", {"game": game}) if puzzles_of(game) else ""


def for_staff(request: HttpRequest, person: Person) -> str:
    context = {
        "runs": [Run.of(person, game) for game in games_with_puzzles()],
        "streak": streak_of(person),
        "lessons": [(game, progress_of(person, game)) for game in games.all_games()],
    }
    return render_to_string("puzzles/for_staff.html", context)
