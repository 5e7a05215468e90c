"""The analysis board. The line is in the address; moves still secret travel in a hidden field."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games import Match, RulesError, Who, say
from games.bots import can_analyse, choose_move, ladder
from games.recaps import last_recap
from icehouse.board import BoardView, Draft, encode_events, order_sketches, read_draft
from icehouse.guards import limits
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import colour_name, words
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.site_address import site_url
from icehouse.lib.text import one_line
from icehouse.study import fair_play, reviews
from icehouse.study.judging import Outlook, foresee
from icehouse.study.lines import AnalysisLine
from icehouse.study.presenters.advice import forecast, lead_in_words
from icehouse.study.presenters.stage import Bar, asking, bars, first_prompt, launch, next_facing
from icehouse.study.presenters.tabs import tabs
from icehouse.study.presenters.turns import last_events, narration, steps, story, summary
from icehouse.study.queries import LONGEST_MOVE, find_game, whole_number
from icehouse.study.sources import Names, find_source, position_at
from icehouse.study.trials import Trial
from icehouse.tables.forms import TableForm

THINKING_SECONDS = 1.0


@require_safe
def try_moves(request: HttpRequest, source_id: str) -> HttpResponse:
    """A board of one's own, set up as a game stands now. Its address then stays on that move."""
    source = find_source(source_id)
    last = len(source.record.turns)
    ply = min(whole_number(request.GET, "at", last), last)
    return redirect(
        AnalysisLine.along(source, ply, source.facing(request.GET, request.user.pk)).url()
    )


@require_http_methods(["GET", "HEAD", "POST"])
def analysis(request: HttpRequest, key: str) -> HttpResponse:
    trial = _read(request, key)
    if request.method != "POST" or not trial.match.waiting:
        return _page(request, trial)
    position = trial.match.position
    menu = position.menu(trial.match.waiting[0])
    draft = read_draft(menu, request.POST, sealing=position.is_simultaneous)
    if draft.move is None:
        return _page(request, trial, draft)
    try:
        trial = trial.then(one_line(draft.move, LONGEST_MOVE))
    except RulesError as error:
        return _page(request, trial, error=words(error.reason), typed=draft.move)
    if trial.secret:
        return _page(request, trial)
    line = trial.line
    if not line.fits_a_link:
        limits.STUDIES.spend_for(request)
        with _refusing():
            line = line.saved()
    return redirect(line.url())


@require_POST
async def advice(request: HttpRequest, key: str) -> HttpResponse:
    """The same page, with the bot's choice on show. The bot sees no other seat's secret."""
    trial = await sync_to_async(_read_for_advice)(request, key)
    match, seat = trial.match, trial.match.waiting[0]
    if can_analyse(match.position.game):
        found = await bot_pool.think(partial(foresee, match.position), THINKING_SECONDS)
        return await sync_to_async(_page)(request, trial, advice=found.best, outlook=found)
    level = ladder(match.position.game)[-1]
    question = partial(
        choose_move, match.position, seat, level, Random(), fixed=match.fixed_move(seat)
    )
    move = await bot_pool.think(question, THINKING_SECONDS)
    return await sync_to_async(_page)(request, trial, advice=move)


def _read(request: HttpRequest, key: str) -> Trial:
    with _refusing():
        line = AnalysisLine.read(find_game(key), request.GET)
        fair_play.require_may_try(line.source, request.user.pk)
        return Trial.read(line, one_line(request.POST.get("sealed", ""), 4 * LONGEST_MOVE))


def _read_for_advice(request: HttpRequest, key: str) -> Trial:
    trial = _read(request, key)
    if not trial.match.waiting:
        raise Conflict(_("The game is over."))
    fair_play.require_no_stake(trial.line, request.user.pk)
    limits.STUDIES.spend_for(request)
    return trial


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise Invalid(error.reason) from error


def _page(
    request: HttpRequest,
    trial: Trial,
    draft: Draft | None = None,
    outlook: Outlook | None = None,
    **more: str,
) -> HttpResponse:
    line, match = trial.line, trial.match
    position, events = match.position, last_events(trial.played)
    recap, status = last_recap(trial.played), summary(trial.played, trial.names)
    view = BoardView(position.scene(), line.facing, recap.events, status=status)
    source, url = line.source, line.url()
    shown = more.get("advice") or _better_move(line, request.user.pk)
    if match.waiting:
        view = _offering(view, match, draft or Draft(), shown)
    context = {
        "game": position.game,
        "line": line,
        "view": view,
        "events": encode_events(narration(trial.played), trial.names),
        "story": story(events, trial.names),
        "bars": _bars(line, match),
        "steps": steps(line.record, line.at, line.url_at, line.names),
        "sealed": trial.secret,
        "fixed": bool(match.fixed),
        "pending": bool(match.pending),
        "url": url,
        "advice_url": line.url("study:advice"),
        "turn_url": replace(line, facing=next_facing(position, line.facing)).url(),
        "share_url": site_url(request) + url,
        "source": source,
        "tabs": source and tabs(source, min(line.shared, line.at), line.facing, request.user.pk),
        "shown": shown,
        "shown_in_words": shown and words(position.in_words(shown)),
        "lead": outlook and lead_in_words(outlook.lead, _names(line)),
        "forecast": outlook and forecast(line, outlook.line),
        "launch": launch(line.record.until(line.at), _own_side(line, request.user.pk)),
        "settings": _settings(line),
        **more,
    }
    return render(request, "study/analysis.html", context, status=422 if "error" in more else 200)


def _better_move(line: AnalysisLine, person_id: int | None) -> str:
    """What the game's review would have played in the position in view, in place of a mistake."""
    if not (line.source and line.at <= line.shared):
        return ""
    mistake = reviews.mistake_at(line.source.id, line.at + 1)
    return mistake.best if mistake and fair_play.may_read_review(line.source, person_id) else ""


def _own_side(line: AnalysisLine, person_id: int | None) -> int | None:
    """The seat that the reader had in the game, or else the one for which they left its moves."""
    if line.source is None:
        return None
    if seat := line.source.seat_of(person_id):
        return seat
    return position_at(line.record, line.shared).awaited[0] if line.at > line.shared else None


def _offering(view: BoardView, match: Match, draft: Draft, shown: str) -> BoardView:
    """The view with the next seat's menu, which says whose it is, and any move `shown` on it."""
    seat = match.waiting[0]
    menu = match.position.menu(seat)
    prompt = say("The board shows the computer’s choice") if shown else first_prompt(menu)
    named = say("{who}: {prompt}", who=Who(seat), prompt=prompt)
    return replace(
        view,
        seat=seat,
        menu=asking(menu, named),
        sealing=match.position.is_simultaneous,
        draft=draft,
        order=order_sketches(menu, shown),
    )


def _bars(line: AnalysisLine, match: Match) -> list[Bar]:
    """Several bars in a row are too small to pick from, so then the mover has the large one."""
    sealed = [seat for seat, _move in match.pending]
    seats = bars(match.position, match.waiting[:1], _names(line), sealed)
    return sorted(seats, key=lambda bar: not bar.awaited) if len(seats) > 2 else seats


def _names(line: AnalysisLine) -> Names:
    return line.source.name if line.source else colour_name


def _settings(line: AnalysisLine) -> TableForm:
    """What can be chosen for a fresh board, and what this one has."""
    start = line.record.start
    return TableForm(start.game, initial={"seats": str(start.seats), **dict(start.options)})
