"""The addresses of pictures. Each is the same for everyone."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import get_conditional_response, patch_cache_control
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_safe

from icehouse.board.posters import poster
from icehouse.clubs.selectors import find_event, role_in
from icehouse.guards.addresses import client_address
from icehouse.guards.limits import Limit
from icehouse.lib.refusals import Missing
from icehouse.pages.exhibits import digest, find_exhibit, strangers_visit
from icehouse.pages.previews import pictures
from icehouse.pages.previews.easels import ANIMATIONS, PICTURES, Easel
from icehouse.puzzles.views.trying import find_puzzle
from icehouse.study.queries import read_facing
from icehouse.tables.presenters.samples import sample_scene
from icehouse.tables.selectors import find_table

_DAY = 24 * 60 * 60
#: Seconds after each frame is described, in which a move has the interpreter to itself.
_REST = 0.003
#: For each address. Even a picture that is kept costs the reading of its game.
REQUESTS = Limit(
    "pictures",
    "300 per minute",
    gettext_noop("Too many pictures were asked for from your network."),
)


@require_safe
def site(request: HttpRequest) -> HttpResponse:
    REQUESTS.spend(client_address(request))
    return _picture(request, pictures.site_picture(), is_settled=True)


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    """For a table's link, or its invite."""
    REQUESTS.spend(client_address(request))
    found = find_table(table_id)
    return _picture(request, pictures.table_picture(found), is_settled=found.has_ended)


@require_safe
def move(request: HttpRequest, **where: Any) -> HttpResponse:
    """For any address of the board's page. That may show a nearby move, but a picture must not."""
    REQUESTS.spend(client_address(request))
    analysis = strangers_visit(request.GET, **where).analysis
    node, ply = request.GET.get("node"), where.get("ply", 0)
    if (analysis.node != node) if node else (analysis.ply < ply):
        raise Missing(_("This game has no such move."))
    is_settled = not (analysis.study_id or analysis.source.is_live)
    response = _picture(request, pictures.move_picture(analysis), is_settled=is_settled)
    name = filter(None, [analysis.position.game.key, where.get("source_id"), str(analysis.ply)])
    return _named(request, response, f"{'-'.join(name)}.png")


@require_safe
def puzzle(request: HttpRequest, key: str, puzzle_id: str) -> HttpResponse:
    """As its solver first sees it."""
    REQUESTS.spend(client_address(request))
    found = find_puzzle(key, puzzle_id)
    position, events = found.record.position, found.record.turns[-1].events
    shapes = pictures.board_picture(position.scene(), position.facing(found.seat), events)
    return _picture(request, shapes, is_settled=True)


@require_safe
def event(request: HttpRequest, event_id: str) -> HttpResponse:
    """The first board of the latest round to have a move, or else a sample of its game."""
    REQUESTS.spend(client_address(request))
    found = find_event(event_id)
    role_in(found.club, None)  # A private club's is refused even to its members.
    begun = found.pairings.filter(table__ply__gt=F("table__opening")).order_by("-round", "pk")
    if table_id := begun.values_list("table", flat=True).first():
        shapes = pictures.table_picture(find_table(table_id))
    else:
        shapes = pictures.board_picture(sample_scene(found.terms_of(1).rules))
    return _picture(request, shapes, is_settled=False)


@require_safe
def animation(request: HttpRequest, source_id: str) -> HttpResponse:
    REQUESTS.spend(client_address(request))
    exhibit, facing = find_exhibit(source_id), read_facing(request.GET)

    def svgs() -> list[str]:
        files = []
        for shapes in pictures.frames(exhibit, facing):
            files.append(poster(shapes, pictures.FRAME_SIZE, pictures.PAPER))
            time.sleep(_REST)
        return files

    subject = source_id, facing, [(node.moves, node.shapes) for node in exhibit.nodes]
    response = _answer(request, ANIMATIONS, subject, svgs, exhibit.is_settled)
    return _named(request, response, f"{exhibit.source.record.start.game.key}-{source_id}.gif")


def _named(request: HttpRequest, response: HttpResponse, name: str) -> HttpResponse:
    manner = "attachment" if "download" in request.GET else "inline"
    response["Content-Disposition"] = f'{manner}; filename="{name}"'
    return response


def _picture(request: HttpRequest, shapes: str, *, is_settled: bool) -> HttpResponse:
    def svgs() -> list[str]:
        return [poster(shapes, pictures.SIZE, pictures.PAPER)]

    return _answer(request, PICTURES, shapes, svgs, is_settled)


def _answer(
    request: HttpRequest,
    easel: Easel,
    subject: object,
    svgs: Callable[[], Sequence[str]],
    is_settled: bool,
) -> HttpResponse:
    """A picture is kept by what it shows. If that can change, other caches must ask each time."""
    key = digest(subject)
    etag = f'W/"{key}"'
    response: HttpResponse
    if isinstance(get_conditional_response(request, etag), HttpResponseNotModified):
        response = HttpResponseNotModified()
    else:
        file = easel.draw(key, svgs, client_address(request))
        response = HttpResponse(file, content_type=f"image/{easel.kind}")
    response["ETag"], response["X-Robots-Tag"] = etag, "noindex"
    patch_cache_control(response, **({"max_age": _DAY} if is_settled else {"no_cache": True}))
    return response
