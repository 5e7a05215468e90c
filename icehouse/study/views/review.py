"""A finished game's review: asking for it, its progress, and the moves that it marks."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods

from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Conflict
from icehouse.study import reviews
from icehouse.study.lines import Line
from icehouse.study.models import Judgement
from icehouse.study.presenters.pictures import picture
from icehouse.study.presenters.turns import story
from icehouse.study.sources import Source, find_source, position_at
from icehouse.tables.visibility import Viewer

#: A loss this large is the search seeing the end of the game, and no count of points.
_DECISIVE = 15


@require_http_methods(["GET", "HEAD", "POST"])
def review(request: HttpRequest, table_id: str) -> HttpResponse:
    source = find_source(table_id)
    if reason := reviews.objection(source):
        raise Conflict(reason)
    if request.method == "POST":
        limits.STUDIES.spend(client_address(request))
        reviews.request_review(source)
        return redirect("study:review", table_id)
    progress = reviews.progress(table_id)
    start = source.record.start
    context: dict[str, Any] = {
        "source": source,
        "game": start.game,
        "players": {seat: source.name(seat) for seat in range(1, start.seats + 1)},
        "progress": progress,
        "running": progress.done < progress.total,
    }
    if not context["running"]:
        mine = Viewer.of(source.table, request.user.pk).seat if source.table else None
        own_first = sorted(reviews.mistakes(table_id), key=lambda found: found.seat != mine)
        context["mistakes"] = [_mistake(source, found) for found in own_first]
    return render(request, "study/review.html", context)


def _mistake(source: Source, judgement: Judgement) -> dict[str, Any]:
    record, ply = source.record, judgement.ply
    before = position_at(record, ply - 1)
    played, better = record.turns[ply - 1], before.play({judgement.seat: judgement.best})
    return {
        "judgement": judgement,
        "name": source.name(judgement.seat),
        "cost": _cost(judgement.loss),
        "played": {
            "picture": picture(before.scene(), played.events),
            "story": story(played.events),
        },
        "better": {
            "picture": picture(before.scene(), better.events),
            "story": story(better.events),
        },
        "analysis_url": Line(record, ply - 1, source, len(record.turns)).url(),
        "replay_url": source.url(ply),
    }


def _cost(loss: float) -> str:
    if loss >= _DECISIVE:
        return _("A decisive mistake")
    count = round(loss)
    message = ngettext("Cost about %(count)d point", "Cost about %(count)d points", count)
    return message % {"count": count}
