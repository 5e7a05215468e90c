"""A game's lessons. The step is in the address, and a try is a POST."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import Match, Position, RulesError, Turn
from games.curriculum import BASICS, curriculum
from games.lessons import Exercise
from games.records import Record
from icehouse.board import Draft, order_sketches
from icehouse.lib.i18n import words
from icehouse.lib.text import one_line
from icehouse.study.presenters.courses import Course
from icehouse.study.presenters.stage import bars, first_prompt, launch
from icehouse.study.presenters.tries import played_out, posed
from icehouse.study.progress import mark_solved
from icehouse.study.queries import LONGEST_MOVE, find_game, whole_number
from icehouse.study.views.learning import way_back

LEARNER = 1


@require_http_methods(["GET", "HEAD", "POST"])
def lesson(request: HttpRequest, key: str, number: int = BASICS) -> HttpResponse:
    game = find_game(key)
    if not (exercises := curriculum(game, number)):
        return redirect("study:rules", key)
    course = Course(game, way_back(request))
    step = max(1, whole_number(request.GET, "step", 1))
    urls = [course.lesson(number, n + 1) for n in range(len(exercises) + 1)]
    context: dict[str, Any] = {
        "game": game,
        "course": course,
        "tab": "lesson" if number == BASICS else "strategy",
        "first_url": urls[0],
    }
    if step > len(exercises):
        context["launch"] = launch(Record(Position.start(game)))
        return render(request, "study/lesson_end.html", context)

    exercise, match = exercises[step - 1]
    context |= {
        "step": step,
        "step_urls": urls[:-1],
        "url": urls[step - 1],
        "next_url": urls[step],
        "title": words(exercise.title),
        "explanation": words(exercise.explanation),
        "task": words(exercise.task),
        "first_pick": words(first_prompt(match.position.menu(LEARNER))),
        "bars": bars(match.position, [LEARNER], lambda _seat: _("You")),
    }
    context |= _attempt(request, exercise, match)
    if context.get("solved"):
        mark_solved(request, game, number, step)
    return render(request, "study/lesson.html", context, status=422 if "error" in context else 200)


def _attempt(request: HttpRequest, exercise: Exercise, match: Match) -> dict[str, Any]:
    """The exercise as it stands after whatever was posted."""
    position = match.position
    answer = exercise.answer if "show" in request.POST else ""
    view = posed(position, LEARNER, exercise.task, request.POST, shown=answer)
    if earlier := position.fixed_menu(LEARNER):
        step = order_sketches(earlier, match.fixed_move(LEARNER) or "")
        view = replace(view, order=(*step, *view.order), fixed=not answer)
    if answer or view.draft.move is None:
        return {"view": view, "answer": answer}
    try:
        _match, (turn,) = match.submit(LEARNER, one_line(view.draft.move, LONGEST_MOVE))
    except RulesError as error:
        return {"view": replace(view, draft=Draft()), "error": words(error.reason)}
    return _verdict(exercise, turn, view.facing)


def _verdict(exercise: Exercise, turn: Turn, facing: int) -> dict[str, Any]:
    mistake = exercise.mistake(turn)
    status = words(exercise.task) if mistake else _("Well done!")
    return played_out([turn], LEARNER, status, facing) | {
        "solved": mistake is None,
        "feedback": words(mistake or exercise.praise),
    }
