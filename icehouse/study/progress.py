"""Which steps of each lesson a person has solved."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest

from games import Game
from games.curriculum import BASICS, curriculum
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


def progress_of(person: Person | None, game: Game[Any], lesson: int = BASICS) -> Progress:
    rows = SolvedStep.objects.filter(person=person, game=game.key, lesson=lesson) if person else ()
    steps = range(1, len(curriculum(game, lesson)) + 1)
    left = set(steps) - {row.step for row in rows}
    return Progress(len(steps) - len(left), len(steps), min(left, default=None))
