"""A second try at a move that a review found wanting. A try is a POST that stores nothing."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games import Position, RulesError, say
from icehouse.board import BoardView, Draft
from icehouse.guards import limits
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Missing
from icehouse.lib.text import one_line
from icehouse.study import fair_play, reviews
from icehouse.study.judging import SECONDS_A_MOVE, Judgement, judge
from icehouse.study.lines import AnalysisLine
from icehouse.study.presenters.advice import forecast
from icehouse.study.presenters.findings import cost, retry_url
from icehouse.study.presenters.tabs import review_url
from icehouse.study.presenters.tries import facing_bars, played_out, posed
from icehouse.study.presenters.turns import last_events, story
from icehouse.study.queries import LONGEST_MOVE, read_facing
from icehouse.study.sources import Source, find_source

#: Points. The computer cannot tell apart moves that are closer than this.
_AS_GOOD = 0.35
_TASK = say("Find a better move")


@dataclass(frozen=True)
class _Retry:
    source: Source
    mistake: Judgement
    #: The game, seen just before the mistake.
    line: AnalysisLine
    view: BoardView
    #: The try, once it is whole and legal.
    move: str = ""
    error: str = ""

    @property
    def position(self) -> Position:
        return self.line.position


@require_http_methods(["GET", "HEAD", "POST"])
async def retry(request: HttpRequest, source_id: str, ply: int) -> HttpResponse:
    asked = await sync_to_async(_read)(request, source_id, ply)
    verdict = None
    if asked.move and asked.move != asked.mistake.best:
        question = partial(judge, ply, asked.position, asked.move)
        verdict = await bot_pool.think(question, SECONDS_A_MOVE, in_spare_time=True)
    return await sync_to_async(_page)(request, asked, verdict)


def _read(request: HttpRequest, source_id: str, ply: int) -> _Retry:
    source = find_source(source_id)
    fair_play.require_may_read_review(source, request.user.pk)
    if not (mistake := reviews.mistake_at(source.id, ply)):
        raise Missing(_("No review has found a mistake in this move."))
    line = AnalysisLine.along(source, ply - 1, read_facing(request.GET))
    shown = mistake.best if "show" in request.POST else ""
    task = line.position.in_words(shown) if shown else _TASK
    view = posed(line.position, mistake.seat, task, request.POST, last_events(line.played), shown)
    asked = _Retry(source, mistake, line, replace(view, facing=line.facing))
    if view.draft.move is None:
        return asked
    try:
        move = line.position.check(mistake.seat, one_line(view.draft.move, LONGEST_MOVE))
    except RulesError as error:
        return replace(asked, view=replace(asked.view, draft=Draft()), error=words(error.reason))
    limits.STUDIES.spend_for(request)
    return replace(asked, move=move)


def _page(request: HttpRequest, asked: _Retry, verdict: Judgement | None) -> HttpResponse:
    source, mistake, facing = asked.source, asked.mistake, asked.line.facing
    own = (each for each in reviews.mistakes(source.id) if each.seat == mistake.seat)
    later = [each.ply for each in reviews.costliest(own) if each.ply > mistake.ply]
    context: dict[str, Any] = {
        "game": asked.position.game,
        "ply": mistake.ply,
        "cost": cost(mistake),
        "played": story(source.record.turns[mistake.ply - 1].events, source.name),
        "view": asked.view,
        "bars": facing_bars(asked.position, mistake.seat, source.name),
        "answer": mistake.best if "show" in request.POST else "",
        "error": asked.error,
        "url": retry_url(source, mistake.ply, facing),
        "next_url": later and retry_url(source, later[0], facing),
        "review_url": f"{review_url(source, facing)}#move-{mistake.ply}",
    }
    if asked.move:
        context |= _outcome(asked, verdict)
    return render(request, "study/retry.html", context, status=422 if asked.error else 200)


def _outcome(asked: _Retry, verdict: Judgement | None) -> dict[str, Any]:
    """The try played out, and after a poor one the answer that shows it up."""
    mistake, turn = asked.mistake, asked.position.play({asked.mistake.seat: asked.move})
    is_same = turn.position == asked.source.record.turns[mistake.ply - 1].position
    is_best = asked.move == mistake.best
    solved = is_best or (verdict is not None and verdict.loss <= _AS_GOOD and not is_same)
    turns = [turn]
    if is_best:
        feedback = _("That is the computer’s choice too.")
    elif solved:
        feedback = _("That is as good as the computer’s choice.")
    elif is_same:
        feedback = _("That is what was played in the game.")
    elif verdict and verdict.loss < mistake.loss - _AS_GOOD:
        feedback = _("That beats the move played, but there is better still.")
    else:
        feedback = _("That is no better than the move played.")
    if not solved and verdict and verdict.reply:
        turns.append(turn.position.play({turn.position.awaited[0]: verdict.reply}))
    status = _("Well done!") if solved else words(_TASK)
    return played_out(turns, mistake.seat, status, asked.line.facing) | {
        "bars": facing_bars(turns[-1].position, mistake.seat, asked.source.name, is_asked=False),
        "solved": solved,
        "feedback": feedback,
        "turns_played": len(turns),
        "forecast": solved and forecast(asked.line, mistake.line),
    }
