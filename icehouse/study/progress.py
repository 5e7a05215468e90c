"""Which steps of each game's lesson a person has solved."""

from contextlib import suppress
from typing import Any, NamedTuple

from django.http import HttpRequest

from games import Game
from games.curriculum import curriculum
from icehouse.lib.refusals import OverLimit
from icehouse.people.guests import visitor_or_guest
from icehouse.people.models import Person
from icehouse.study.models import SolvedStep


class Progress(NamedTuple):
    solved: int
    total: int
    #: The first step that is not solved, unless all are.
    next_step: int | None


def mark_solved(request: HttpRequest, game: Game[Any], step: int) -> None:
    with suppress(OverLimit):  # The lesson goes on for someone who cannot be made a guest.
        SolvedStep.objects.get_or_create(person=visitor_or_guest(request), game=game.key, step=step)


def progress_of(person: Person | None, game: Game[Any]) -> Progress:
    rows = SolvedStep.objects.filter(person=person, game=game.key) if person else ()
    steps = range(1, len(curriculum(game)) + 1)
    left = set(steps) - {row.step for row in rows}
    return Progress(len(steps) - len(left), len(steps), min(left, default=None))
