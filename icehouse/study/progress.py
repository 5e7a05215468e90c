"""Which steps of each lesson a person has solved."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest

from games import Game, all_games
from games.curriculum import LESSONS, curriculum
from icehouse.lib.refusals import OverLimit
from icehouse.people.guests import visitor_or_guest
from icehouse.people.models import Person
from icehouse.study.models import SolvedStep


class Progress(NamedTuple):
    solved: int
    total: int
    #: The first step that is not solved, unless all are.
    next_step: int | None

    @property
    def is_done(self) -> bool:
        return self.next_step is None


def mark_solved(request: HttpRequest, game: Game[Any], lesson: int, step: int) -> None:
    with suppress(OverLimit):  # The lesson goes on for someone who cannot be made a guest.
        person = visitor_or_guest(request)
        SolvedStep.objects.get_or_create(person=person, game=game.key, lesson=lesson, step=step)


def progress_of(person: Person | None) -> dict[str, dict[int, Progress]]:
    """By a game's key and then by a lesson's number, for the lessons that exist."""
    rows = SolvedStep.objects.filter(person=person) if person else ()
    solved = {(row.game, row.lesson, row.step) for row in rows}

    def within(game: Game[Any], lesson: int) -> Progress:
        steps = range(1, len(curriculum(game, lesson)) + 1)
        left = [step for step in steps if (game.key, lesson, step) not in solved]
        return Progress(len(steps) - len(left), len(steps), min(left, default=None))

    return {
        game.key: {lesson: within(game, lesson) for lesson in LESSONS if curriculum(game, lesson)}
        for game in all_games()
    }
