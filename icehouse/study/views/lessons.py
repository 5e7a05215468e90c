"""A game's lesson. The step is in the address, and a try is a POST that stores nothing."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import Match, Position, RulesError, Turn, records
from games.lessons import Exercise
from icehouse.board import BoardView, Draft, encode_events, order_sketches, read_draft
from icehouse.lib.i18n import words
from icehouse.lib.text import one_line
from icehouse.study.presenters.stage import bars, launch
from icehouse.study.presenters.turns import story
from icehouse.study.queries import LONGEST_MOVE, find_game, whole_number
from icehouse.study.views.learning import way_back

LEARNER = 1


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    if not (exercises := game.lesson()):
        return redirect("study:rules", key)
    start, back = Position.start(game), way_back(request)
    step = max(1, whole_number(request.GET, "step", 1))
    kept = {"back": back} if back else {}
    urls = [
        f"{request.path}?{urlencode({'step': n + 1} | kept)}" for n in range(len(exercises) + 1)
    ]
    context: dict[str, Any] = {"game": game, "back": back, "first_url": urls[0]}
    if step > len(exercises):
        return render(request, "study/lesson_end.html", context | {"launch": launch(start)})

    exercise = exercises[step - 1]
    match = records.follow(start, exercise.moves).match
    context |= {
        "step": step,
        "step_urls": urls[:-1],
        "url": urls[step - 1],
        "next_url": urls[step],
        "title": words(exercise.title),
        "explanation": words(exercise.explanation),
        "task": words(exercise.task),
        "first_pick": words(match.position.menu(LEARNER).prompt),
        "bars": bars(match.position, [LEARNER], lambda _seat: _("You")),
    }
    context |= _attempt(request, exercise, match)
    return render(request, "study/lesson.html", context, status=422 if "error" in context else 200)


def _attempt(request: HttpRequest, exercise: Exercise, match: Match) -> dict[str, Any]:
    """The exercise as it stands after whatever was posted."""
    position = match.position
    menu = replace(position.menu(LEARNER), prompt=exercise.task)
    sealing = position.is_simultaneous
    draft = read_draft(menu, request.POST, sealing=sealing)
    view = BoardView(position.scene(), position.facing(LEARNER), (), LEARNER, menu, sealing, draft)
    if "show" in request.POST:
        shown = replace(view, standing=order_sketches(menu, exercise.answer))
        return {"view": shown, "answer": exercise.answer}
    if draft.move is None:
        return {"view": view}
    try:
        _match, (turn,) = match.submit(LEARNER, one_line(draft.move, LONGEST_MOVE))
    except RulesError as error:
        return {"view": replace(view, draft=Draft()), "error": words(error.reason)}
    return _verdict(exercise, turn, view.facing)


def _verdict(exercise: Exercise, turn: Turn, facing: int) -> dict[str, Any]:
    mistake = exercise.mistake(turn)
    status = words(exercise.task) if mistake else _("Well done!")
    return {
        "view": BoardView(turn.position.scene(), facing, turn.events, status=status),
        "events": encode_events(turn.events),
        "story": story(turn.events),
        "solved": mistake is None,
        "feedback": words(mistake or exercise.praise),
    }
