"""The board's page at each of its addresses, and the presses on it.

Its script asks for the same pages as a browser without one, with a header that says which parts
it wants. It is answered at once where the other is redirected.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import RulesError
from icehouse.board import read_draft
from icehouse.guards import limits
from icehouse.lib.actions import posted_action
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.lib.site_address import site_url
from icehouse.lib.text import one_line
from icehouse.people.guests import visitor_or_guest
from icehouse.study import addresses, edits, fair_play, notes, reviewer, reviews
from icehouse.study.addresses import address
from icehouse.study.analysis import Analysis
from icehouse.study.models import Editor, Study
from icehouse.study.presenters import frames
from icehouse.study.presenters.board_page import Passing, board_page, own_copy
from icehouse.study.queries import LONGEST_MOVE
from icehouse.study.studies import services
from icehouse.study.studies.reading import find_study, read_study
from icehouse.study.tree import NOBODY
from icehouse.study.trials import Trial
from icehouse.study.views import advising, downloading, planning, retrying
from icehouse.study.visits import Visit, read_visit, refusing

_PARTS = "X-Parts"

#: From a board and an author, the board as they leave it.
_Change = Callable[[Analysis, int], Analysis]
#: What is said of a change, once it is made.
_Told = Callable[[Visit], Passing]


@require_http_methods(["GET", "HEAD", "POST"])
async def board(request: HttpRequest, **where: Any) -> HttpResponse:
    answer = await sync_to_async(_answer)(request, **where)
    if isinstance(answer, HttpResponse):
        return answer
    if posted_action(request) == ["ask"]:
        visit, passing = answer, await advising.advise(answer)
    else:
        visit, passing = await retrying.judged(answer)
    return await sync_to_async(_page)(request, visit, passing)


@require_safe
def try_moves(request: HttpRequest, source_id: str) -> HttpResponse:
    """A board of one's own, set up as a game or a study stands now. It then stays on that move."""
    visit = read_visit(request, source_id)
    fair_play.require_may_try(visit.analysis.source, visit.person_id)
    return redirect(own_copy(visit.analysis))


def _answer(request: HttpRequest, asks: str = "", **where: Any) -> HttpResponse | Visit:
    """A `Visit` is for the computer to look at first."""
    visit = read_visit(request, **where)
    if asks == "review":
        _require_over(visit)
        if request.method == "POST":
            return _review(request, visit, afresh="afresh" in request.POST)
    visit = retrying.posed(visit, where["ply"] if asks == "retry" else 0)
    if request.method == "POST":
        return (_planned if posted_action(request)[0] == "plan" else _pressed)(request, visit)
    match request.GET.get("as"):
        case "reel":
            return JsonResponse({"frames": frames.reel(visit.analysis)})
        case "record":
            return downloading.record_of(request, visit.analysis, visit.reading)
    is_game = visit.analysis.source.id and not (visit.reading or asks or "key" in where)
    if is_game and "node" not in request.GET and where.get("ply") != visit.analysis.ply:
        return _onward(request, visit)
    return _page(request, visit, Passing(more={"is_reviewing": asks == "review"}))


def _pressed(request: HttpRequest, visit: Visit) -> HttpResponse | Visit:
    action = posted_action(request)
    match action:
        case ["review" | "afresh"]:
            return _review(request, visit, afresh=action == ["afresh"])
        case _ if not visit.may_edit:
            raise services.no_editor()
        case ["ask"]:
            advising.require_may_ask(request, visit)
            return visit
        case ["present" | "show"]:
            return _onward(request, _presented(visit, takes_over=action == ["present"]))
        case ["reveal", int(ply)]:
            told = partial(retrying.revealed, ply=ply)
            return _change(request, visit, retrying.revealing(visit, ply), told)
        case [""] if line := request.POST.get("line"):
            edits.require_playable(visit.analysis)
            line = one_line(line, addresses.LONGEST_MOVES)
            return _change(request, visit, lambda at, _author: at.following(line, 1), is_move=True)
        case [""]:
            return _moved(request, visit)
        case ["comment"] if request.POST.get("text", "").strip():
            notes.require_may_write(visit.person if visit.reading else None)
        case ["uncomment", *_] if not (visit.reading and visit.reading.study.owner == visit.person):
            raise Forbidden(_("Only the study’s owner can do that."))
    return _change(
        request, visit, lambda at, author: edits.edited(at, action, request.POST, author)
    )


def _planned(request: HttpRequest, visit: Visit) -> HttpResponse:
    match action := posted_action(request)[1:]:
        case ["open", int(), str(line)]:
            return _change(request, visit, lambda _at, _author: planning.opened(visit, line))
    return _page(request, visit, Passing(more={"said": planning.pressed(visit, action)}))


def _moved(request: HttpRequest, visit: Visit) -> HttpResponse | Visit:
    trial, match = visit.trial, visit.trial.match
    edits.require_playable(visit.analysis)
    if not match.waiting:
        raise Conflict(_("The game is over."))
    menu = match.position.menu(match.waiting[0])
    draft = read_draft(menu, request.POST, sealing=match.position.is_simultaneous)
    if draft.move is None:
        return _page(request, visit, Passing(draft))
    move = one_line(draft.move, LONGEST_MOVE)
    try:
        tried = replace(visit, trial=trial.then(move))
    except RulesError as error:
        return _page(request, visit, Passing(more={"error": words(error.reason), "typed": move}))
    if tried.trial.secret:
        return _page(request, tried)
    if visit.retry and addresses.fits_a_link(tried.analysis):
        limits.STUDIES.spend_for(request)
        return tried

    def change(analysis: Analysis, _author: int) -> Analysis:
        return Trial.read(analysis, trial.secret).then(move).analysis

    return _change(request, visit, change, is_move=True)


def _change(
    request: HttpRequest,
    visit: Visit,
    change: _Change,
    told: _Told | None = None,
    *,
    is_move: bool = False,
) -> HttpResponse:
    with refusing():
        if visit.reading:
            return _onward(request, _change_study(visit, change, is_move), told)
        after = change(visit.analysis, NOBODY)
    after = replace(after, tree=notes.within_limits(after.tree))
    if addresses.fits_a_link(after):
        retry = visit.retry if after.node == visit.analysis.node else 0
        return _onward(request, replace(visit.at(after), retry=retry), told)
    if not fair_play.may_commentate(after.source, visit.person_id):
        raise Conflict(_("That is too many moves to try on a game in progress."))
    limits.STUDIES.spend_for(request)
    study = services.create(visitor_or_guest(request), after)
    messages.info(request, _("This board has outgrown its link, so it is now saved as a study."))
    if _PARTS in request.headers:
        return HttpResponse(status=204, headers={"Location": study.get_absolute_url()})
    return redirect(study)


def _change_study(visit: Visit, change: _Change, is_move: bool) -> Visit:
    assert visit.reading
    node = visit.analysis.node
    # Whoever moves in the position that everybody is looking at takes them along.
    takes_over = is_move and node == visit.reading.analysis.node

    def apply(study: Study, stored: Analysis, editor: Editor) -> str:
        if node not in stored.tree.nodes:
            raise edits.gone()
        after = change(stored.at(node), editor.pk)
        services.keep(study, after)
        if after.node != node and (takes_over or study.presenter == editor.pk):
            services.present(study, editor, after)
        return after.node

    return _edit(visit, apply)


def _presented(visit: Visit, *, takes_over: bool) -> Visit:
    """A step of the presenter's that comes just after another has taken over moves nobody."""

    def apply(study: Study, stored: Analysis, editor: Editor) -> str:
        if takes_over or study.presenter == editor.pk:
            services.present(study, editor, stored.at(visit.analysis.node))
        return visit.analysis.node

    if not visit.reading:
        raise services.no_editor()
    return _edit(visit, apply)


def _edit(visit: Visit, apply: Callable[[Study, Analysis, Editor], str]) -> Visit:
    assert visit.person
    node = services.edit(visit.analysis.study_id, visit.person, apply)
    reading = read_study(find_study(visit.analysis.study_id), as_editor=True)
    analysis = replace(reading.analysis, facing=visit.analysis.facing)
    if node in analysis.tree.nodes:
        analysis = analysis.at(analysis.tree.nearest(node))
    return replace(visit.at(analysis), reading=reading)


def _review(request: HttpRequest, visit: Visit, *, afresh: bool) -> HttpResponse:
    source = visit.analysis.source
    if reason := reviews.objection(source):
        raise Conflict(reason)
    fair_play.require_may_read_review(source, visit.person_id)
    limits.STUDIES.spend_for(request)
    reviewer.request_review(source, afresh=afresh)
    return _onward(request, visit)


def _require_over(visit: Visit) -> None:
    if visit.analysis.source.is_live:
        raise Conflict(reviews.objection(visit.analysis.source))
    fair_play.require_may_read_review(visit.analysis.source, visit.person_id)


def _onward(request: HttpRequest, visit: Visit, told: _Told | None = None) -> HttpResponse:
    if told or _PARTS in request.headers or visit.trial.secret:
        return _page(request, visit, told(visit) if told else None)
    return redirect(address(visit.analysis, **{"retry": visit.retry} if visit.retry else {}))


def _page(request: HttpRequest, visit: Visit, passing: Passing | None = None) -> HttpResponse:
    parts, passing = request.headers.get(_PARTS), passing or Passing()
    context = board_page(visit, passing, site_url(request), is_whole=parts != "node")
    response = render(
        request, "study/board.html", context, status=422 if "error" in context else 200
    )
    if parts:  # Or the Back button could show a page that lacks some.
        add_never_cache_headers(response)
    return response
