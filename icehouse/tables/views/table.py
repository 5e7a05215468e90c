"""The table's own page, and the forms that it posts to itself."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.board import Draft, read_draft
from icehouse.guards import limits
from icehouse.lib.qr import qr_svg
from icehouse.lib.refusals import Conflict, Invalid, Refusal
from icehouse.lib.site_address import is_local_only, site_url
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.presenters.frame import menu_for
from icehouse.tables.presenters.page import page_context
from icehouse.tables.selectors import find_table
from icehouse.tables.services import moves
from icehouse.tables.views.actions import act, require_visitor
from icehouse.tables.visibility import Viewer


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def table_page(request: HttpRequest, table_id: str) -> HttpResponse:
    """The page's script posts the same forms, and asks for a short answer in JSON."""
    if request.method != "POST":
        return _page(request, find_table(table_id))
    is_script = request.headers.get("Accept") == "application/json"
    try:
        if "action" in request.POST:
            table_id = act(request, table_id)
        elif unfinished := _move(request, table_id):
            return unfinished
    except Refusal as refusal:
        if is_script:
            return JsonResponse({"error": str(refusal)}, status=refusal.status)
        return _page(request, find_table(table_id), refusal=refusal)
    return JsonResponse({"table": table_id}) if is_script else redirect("tables:table", table_id)


def _move(request: HttpRequest, table_id: str) -> HttpResponse | None:
    """Play a whole move, or draw the page again with one more pick of a half-built one."""
    person = require_visitor(request)
    try:
        turn = int(request.POST.get("turn", ""))
    except ValueError:
        raise Invalid(_("The move does not say which turn it is for.")) from None
    move = request.POST.get("move")
    if move is None:
        table = find_table(table_id)
        menu = menu_for(table, Viewer.of(table, person.pk))
        if menu is None or turn != table.turn:
            raise Conflict(_("That move was meant for another turn: the game has moved on."))
        draft = read_draft(menu, request.POST, sealing=table.position.is_simultaneous)
        if (move := draft.move) is None:
            return _page(request, table, draft)
    moves.play(table_id, person.pk, turn, move)
    return None


def _page(
    request: HttpRequest, table: Table, draft: Draft | None = None, refusal: Refusal | None = None
) -> HttpResponse:
    viewer = Viewer.of(table, request.user.pk)
    turned = {"1": 1, "2": 2, "3": 3}.get(request.GET.get("turned", ""), 0)
    site = site_url(request)
    context = page_context(table, viewer, draft or Draft(), turned) | {
        "site_url": site,
        "watch_url": site + table.get_absolute_url(),
        "chat_length": limits.CHAT_LENGTH,
        "refusal": refusal,
        "typed": request.POST.get("move", "") if refusal else "",
        "unsent": request.POST.get("text", "") if refusal else "",
    }
    if viewer.is_host and context["stage"] == "waiting":
        invite_url = site + table.invite_path
        context |= {
            "invite_url": invite_url,
            "invite_qr": qr_svg(invite_url),
            "invite_days": policy.INVITE_LIFETIME.days,
            "is_local_only": is_local_only(site),
        }
    template = f"tables/{context['stage']}.html"
    return render(request, template, context, status=refusal.status if refusal else 200)
