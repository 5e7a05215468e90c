"""The ways to a puzzle: today's, the next of a run, or a mistake of one's own."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from icehouse.guards import limits
from icehouse.lib.refusals import Missing
from icehouse.people.guests import require_visitor, visitor
from icehouse.puzzles import mistakes
from icehouse.puzzles.collection import daily, games_with_puzzles, puzzles_of
from icehouse.puzzles.presenters import daily_card
from icehouse.puzzles.runs import Run
from icehouse.puzzles.solving import address
from icehouse.puzzles.streaks import today
from icehouse.study import history
from icehouse.study.queries import find_game


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    runs = [Run.of(person, game) for game in games_with_puzzles()]
    return render(
        request, "puzzles/index.html", {"runs": runs, "is_index": True} | daily_card(person)
    )


@require_safe
@never_cache
def todays(request: HttpRequest) -> HttpResponse:
    return redirect(address(daily(today())))


@require_safe
@never_cache
def next_in_run(request: HttpRequest, key: str) -> HttpResponse:
    game = find_game(key)
    if not puzzles_of(game):
        raise Missing(_("%(game)s has no puzzles.") % {"game": game.title})
    run = Run.of(visitor(request), game)
    return redirect(address(run.next_puzzle(request.GET.get("after", ""))))


@require_safe
@never_cache
def next_mistake(request: HttpRequest) -> HttpResponse:
    return redirect(mistakes.next_address(visitor(request)) or reverse("puzzles:index") + "#own")


@require_POST
def review_latest(request: HttpRequest) -> HttpResponse:
    person = require_visitor(request)
    limits.STUDIES.spend_for(request)
    history.review_latest(person)
    if "from_own_page" in request.POST:
        return redirect(reverse("rivals:person", args=[person.public_id]) + "#own")
    return redirect(reverse("puzzles:index") + "#own")
