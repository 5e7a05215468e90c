"""The analysis board. The line is in the address; moves still sealed travel in a hidden field."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games import Match, RulesError, Who, records, say
from games.bots import choose_move
from icehouse.board import BoardView, Draft, encode_events, order_sketches, read_draft
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import colour_name, words
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.site_address import site_url
from icehouse.lib.text import one_line
from icehouse.study.lines import Line
from icehouse.study.presenters.stage import Bar, bars, launch, next_facing
from icehouse.study.presenters.turns import last_events, steps, story, summary
from icehouse.study.queries import LONGEST_MOVE, find_game

THINKING_SECONDS = 1.0


@require_http_methods(["GET", "HEAD", "POST"])
def analysis(request: HttpRequest, key: str) -> HttpResponse:
    line, match = _read(request, key)
    if request.method != "POST" or not match.waiting:
        return _page(request, line, match)
    seat = match.waiting[0]
    draft = read_draft(
        match.position.menu(seat), request.POST, sealing=match.position.is_simultaneous
    )
    if draft.move is None:
        return _page(request, line, match, draft)
    try:
        match, turns = match.submit(seat, one_line(draft.move, LONGEST_MOVE))
    except RulesError as error:
        return _page(request, line, match, error=words(error.reason), typed=draft.move)
    if not turns:
        return _page(request, line, match)
    line = line.then(turns[0])
    if not line.fits_a_link:
        limits.STUDIES.spend(client_address(request))
        with _refusing():
            line = line.saved()
    return redirect(line.url())


@require_POST
async def advice(request: HttpRequest, key: str) -> HttpResponse:
    """The same page, with the bot's choice on show. The bot sees no sealed move."""
    line, match = await sync_to_async(_read)(request, key)
    if not match.waiting:
        raise Conflict(_("The game is over."))
    await sync_to_async(limits.STUDIES.spend)(client_address(request))
    question = partial(choose_move, match.position, match.waiting[0], "hard", Random())
    move = await bot_pool.think(question, THINKING_SECONDS)
    return await sync_to_async(_page)(request, line, match, advice=move)


def _read(request: HttpRequest, key: str) -> tuple[Line, Match]:
    with _refusing():
        line = Line.read(find_game(key), request.GET)
        sealed = one_line(request.POST.get("sealed", ""), 4 * LONGEST_MOVE)
        pending = records.follow(line.position, sealed)
    if pending.turns:
        raise Invalid(_("Those sealed moves do not belong to this turn."))
    return line, pending.match


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        raise Invalid(error.reason) from error


def _page(
    request: HttpRequest, line: Line, match: Match, draft: Draft | None = None, **more: str
) -> HttpResponse:
    position, events = line.position, last_events(line.played)
    view = BoardView(position.scene(), line.facing, events, status=summary(line.played))
    if match.waiting:
        view = _offering(view, match, draft or Draft(), more.get("advice", ""))
    url = line.url()
    context = {
        "game": position.game,
        "line": line,
        "view": view,
        "events": encode_events(events),
        "story": story(events),
        "bars": _bars(line, match),
        "steps": steps(line.record, line.at, line.url_at),
        "sealed": " ".join(f"{seat}:{move}" for seat, move in match.sealed),
        "url": url,
        "advice_url": line.url("study:advice"),
        "turn_url": replace(line, facing=next_facing(position, line.facing)).url(),
        "share_url": site_url(request) + url,
        "source_url": line.source and line.source.url(min(line.shared, line.at)),
        "launch": launch(position, line.played),
        "settings": _settings(line),
        **more,
    }
    return render(request, "study/analysis.html", context, status=422 if "error" in more else 200)


def _offering(view: BoardView, match: Match, draft: Draft, advice: str) -> BoardView:
    """The view with the next seat's menu, which says whose it is."""
    seat = match.waiting[0]
    menu = match.position.menu(seat)
    named = say("{who}: {prompt}", who=Who(seat), prompt=menu.prompt)
    return replace(
        view,
        seat=seat,
        menu=replace(menu, prompt=named),
        sealing=match.position.is_simultaneous,
        draft=draft,
        standing=order_sketches(menu, advice),
    )


def _bars(line: Line, match: Match) -> list[Bar]:
    """Several bars in a row are too small to pick from, so then the mover has the large one."""
    name = line.source.name if line.source else colour_name
    seats = bars(match.position, match.waiting[:1], name, [seat for seat, _move in match.sealed])
    return sorted(seats, key=lambda bar: not bar.awaited) if len(seats) > 2 else seats


def _settings(line: Line) -> list[dict[str, Any]]:
    """What can be chosen for a fresh board, and what this one has."""
    start = line.record.start
    game, chosen = start.game, dict(start.options)
    counts = {count: count for count in game.seat_counts}
    settings = [{"key": "seats", "label": _("Players"), "choices": counts, "chosen": start.seats}]
    for key, label, values in game.options:
        named = {value: words(phrase) for value, phrase in values}
        settings.append(
            {"key": key, "label": words(label), "choices": named, "chosen": chosen[key]}
        )
    return settings if len(counts) > 1 else settings[1:]
