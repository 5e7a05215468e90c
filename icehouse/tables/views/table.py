"""The table's own page, and the forms that it posts to itself."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.board import Draft, read_draft
from icehouse.guards import limits
from icehouse.guards.views import refused, wants_json
from icehouse.lib.qr import qr_svg
from icehouse.lib.refusals import Conflict, Invalid, Refusal
from icehouse.lib.site_address import site_url
from icehouse.lib.text import checked_id
from icehouse.people.submissions import submit_once
from icehouse.tables import deadlines
from icehouse.tables.models import Status, Table
from icehouse.tables.payloads import Via
from icehouse.tables.presenters import partings
from icehouse.tables.presenters.extras import extras
from icehouse.tables.presenters.frame import menu_for
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.presenters.page import page_context
from icehouse.tables.presenters.regions import talk
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moves, presence
from icehouse.tables.views.actions import act, posted_number, require_visitor
from icehouse.tables.visibility import Viewer, acting_seat


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    """The page's script posts the same forms, and asks for a short answer in JSON."""
    if request.method != "POST":
        table = find_table(table_id)
        presence.show_up(table, request.user.pk)
        if request.GET.get("looking") != "false":
            presence.opened(table, request.user.pk)
        return _page(request, table)
    is_script = wants_json(request)
    # A move gets the answer that it would get on the socket.
    answer = {"answer": request.POST["id"]} if "id" in request.POST else {}
    try:
        if "ask" in request.POST:
            return _page(request, find_table(table_id))
        if "action" in request.POST:
            table_id = act(request, table_id)
        elif unfinished := _move(request, table_id):
            return unfinished
    except Refusal as refusal:
        if is_script:
            return refused(request, refusal, **answer)
        return _page(request, find_table(table_id), refusal=refusal)
    if is_script:
        return JsonResponse(answer | {"table": table_id})
    return redirect("tables:table", table_id)


def _move(request: HttpRequest, table_id: str) -> HttpResponse | None:
    """Play a whole move, or draw the page again with one more pick of a half-built one."""
    person = require_visitor(request)
    if (turn := posted_number(request, "turn")) is None:
        raise Invalid(_("The move does not say which turn it is for."))
    move = request.POST.get("move")
    if move is None:
        table = find_table(table_id)
        menu = menu_for(table, Viewer.of(table, person.pk))
        if menu is None or turn != table.turn:
            raise Conflict(_("That move was meant for another turn: the game has moved on."))
        draft = read_draft(menu, request.POST, sealing=table.position.is_simultaneous)
        if (move := draft.move) is None:
            return _page(request, table, draft)
    moves.play(
        table_id,
        person.pk,
        turn,
        move,
        checked_id(request.POST.get("id", "")),
        via=Via.PREMOVE if request.POST.get("premove") == "true" else Via.PAGE,
        thought=posted_number(request, "thought"),
    )
    return None


def _page(
    request: HttpRequest, table: Table, draft: Draft | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    viewer = Viewer.of(table, request.user.pk)
    turned = {"1": 1, "2": 2, "3": 3}.get(request.GET.get("turned", ""), 0)
    site = site_url(request)
    context = page_context(table, viewer, draft or Draft(), turned) | {
        "table_shown": table.id,
        "watch_url": site + table.get_absolute_url(),
        "refusal": refusal,
        # Without scripts, these two stand for opening a question and closing the hand-over screen.
        "asked": request.POST.get("ask"),
        "is_held": request.GET.get("held") == f"{table.turn}.{acting_seat(table, viewer)}",
        "typed": request.POST.get("move", "") if refusal else "",
    }
    if context["stage"] == "closed":
        context["closing"] = partings.closing(table, request.user.pk)
    elif not viewer.has_part and not table.has_ended:
        context |= _for_outsider(table, viewer, request.user.pk)
    if context["stage"] == "play":
        context["extras"] = extras(table, request.user.pk)
        unsent = request.POST.get("text", "")[: 4 * limits.CHAT_LENGTH] if refusal else ""
        context["talk"] = talk(table, viewer, unsent)
    elif table.is_challenge and context["stage"] == "waiting":
        context["host_name"] = person_name(table.host)
        context["challenge_days"] = deadlines.CHALLENGE_LIFETIME.days
    elif viewer.is_host and context["stage"] == "waiting":
        invite_url = site + table.invite_path
        context |= {
            "invite_url": invite_url,
            "invite_qr": qr_svg(invite_url),
            "invite_days": deadlines.INVITE_LIFETIME.days,
        }
    template = f"tables/{context['stage']}.html"
    return render(request, template, context, status=refusal.status if refusal else 200)


def _for_outsider(table: Table, viewer: Viewer, person_id: int | None) -> dict[str, Any]:
    """They may have lost a seat here, or have one in another browser."""
    left = partings.last_exit(table, person_id)
    has_sat = bool(left or viewer.former_seat)
    # These are the games that mail is sent about.
    is_mailed = table.is_slow or not (table.clock or person_id or table.status == Status.OPEN)
    return {
        "partings": list(filter(None, [partings.removal(table, left)])),
        "has_sat": has_sat,
        "offers_seat": is_mailed and not (has_sat or viewer.is_asking or table.one_device),
    }
