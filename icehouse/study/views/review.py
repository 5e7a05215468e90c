"""A game's review: asking for it, its place in the queue, and what it found."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from icehouse.guards import limits
from icehouse.lib.refusals import Conflict
from icehouse.study import fair_play, reviewer, reviews
from icehouse.study.presenters.findings import sides
from icehouse.study.presenters.graph import lead_graph
from icehouse.study.presenters.results import result
from icehouse.study.presenters.tabs import tabs
from icehouse.study.queries import read_facing
from icehouse.study.sources import find_source


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, source_id: str) -> HttpResponse:
    source = find_source(source_id)
    if reason := reviews.objection(source):
        raise Conflict(reason)
    fair_play.require_may_read_review(source, request.user.pk)
    facing = read_facing(request.GET)
    ways = tabs(source, len(source.record.turns), facing, request.user.pk)
    if request.method == "POST":
        limits.STUDIES.spend_for(request)
        reviewer.request_review(source, afresh="afresh" in request.POST)
        return redirect(ways.review)
    stored = reviews.find(source.id)
    progress = stored and reviewer.progress(stored)
    if stored and not progress and not stored.is_finished:
        stored = reviews.find(source.id)  # It may have finished meanwhile, rather than stopped.
    context: dict[str, Any] = {
        "source": source,
        "game": source.record.start.game,
        "tabs": ways,
        "result": result(source),
        "is_begun": bool(stored),
        "progress": progress,
    }
    if stored and stored.is_finished:
        judged = reviews.judged(stored)
        found = sides(source, judged, source.seat_of(request.user.pk), facing)
        marked = {mistake.ply for side in found for mistake in side.mistakes}
        context |= {
            "sides": found,
            "graph": lead_graph(judged, marked, source.name),
            "is_dated": reviews.is_dated(stored),
        }
    return render(request, "study/review.html", context)
