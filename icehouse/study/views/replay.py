"""Stepping through a game, and taking its record away."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from icehouse.board import BoardView, encode_events, fragments
from icehouse.lib.i18n import words
from icehouse.lib.site_address import site_url
from icehouse.study import reviews
from icehouse.study.lines import Line
from icehouse.study.presenters.graph import score_graph
from icehouse.study.presenters.stage import bars, next_facing
from icehouse.study.presenters.turns import last_events, steps, story, summary
from icehouse.study.queries import read_facing, whole_number
from icehouse.study.sources import Source, find_source, position_at, saved_text
from icehouse.tables.presenters.labels import result_headline, result_reason
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import read_turns

FRAMES_A_REEL = 50


@require_safe
def replay(request: HttpRequest, source_id: str, ply: int) -> HttpResponse:
    source = find_source(source_id)
    record, facing = source.record, read_facing(request.GET)
    turned = f"?facing={facing}" if facing else ""
    # The slider posts `to` when scripts are off, and a takeback can undo a linked move.
    wanted = min(
        whole_number(request.GET, "to", 0) if "to" in request.GET else ply, len(record.turns)
    )
    if wanted != ply:
        return redirect(source.url(wanted) + turned)
    position, played = position_at(record, ply), record.turns[:ply]
    context = {
        "source": source,
        "game": position.game,
        "view": BoardView(position.scene(), facing, last_events(played), status=summary(played)),
        "bars": bars(position, position.awaited, source.name),
        "steps": steps(record, ply, lambda number: source.url(number) + turned),
        "graph": score_graph(record),
        "result": _result(source),
        "turn_url": f"{source.url(ply)}?facing={next_facing(position, facing)}",
        "turn_by": next_facing(position, 0),
        "share_url": site_url(request) + source.url(ply),
        "analysis_url": not source.is_live and Line(record, ply, source, len(record.turns)).url(),
        "can_review": not reviews.objection(source),
        "reel_url": reverse("study:reel", args=[source.id, 0]),
        "frames_a_reel": FRAMES_A_REEL,
    }
    return render(request, "study/replay.html", context)


@require_safe
def reel(request: HttpRequest, source_id: str, number: int) -> HttpResponse:
    """A run of positions, for stepping without the server. Each has the fragments that changed."""
    record = find_source(source_id).record
    first = number * FRAMES_A_REEL
    frames: list[dict[str, Any]] = []
    before: dict[str, str] = {}
    for ply in range(first, min(first + FRAMES_A_REEL, len(record.turns) + 1)):
        position, played = position_at(record, ply), record.turns[:ply]
        events = last_events(played)
        after = fragments(position.scene(), events)
        frames.append(
            {
                "changed": {key: part for key, part in after.items() if before.get(key) != part},
                "events": encode_events(events),
                "status": summary(played),
                "story": story(events),
                "awaited": position.awaited,
            }
        )
        before = after
    return JsonResponse({"frames": frames})


@require_safe
def download(request: HttpRequest, source_id: str) -> HttpResponse:
    source = find_source(source_id)
    if table := source.table:
        text = table_record(table, read_turns(table), site_url(request))
    else:
        text = saved_text(source.id)
    name = f"{source.record.start.game.key}-{source.id}.ice"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(text, content_type="text/plain; charset=utf-8", headers=headers)


def _result(source: Source) -> str:
    if source.table and source.table.has_ended:
        return f"{result_headline(source.table)} · {result_reason(source.table)}"
    outcome = source.record.position.outcome
    return words(outcome.phrase) if outcome else ""
