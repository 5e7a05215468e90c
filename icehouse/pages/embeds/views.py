"""The one page that other sites may frame. It is the same for everyone, and changes nothing."""

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from icehouse.guards.views import refused, wants_json
from icehouse.lib.refusals import Refusal
from icehouse.pages.embeds.presenters import draw_embed, steps
from icehouse.pages.exhibits import find_exhibit
from icehouse.study.queries import read_facing, whole_number


@require_safe
@never_cache
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # type: ignore[arg-type]  # Its views take no parts.
def embed(request: HttpRequest, source_id: str) -> HttpResponse:
    asked = request.GET.get("language", "")
    language = asked if asked in dict(settings.LANGUAGES) else request.LANGUAGE_CODE
    with translation.override(language):
        try:
            response = _page(request, source_id)
        except Refusal as refusal:
            response = _refused(request, refusal)
    response["Content-Language"] = language
    response["Access-Control-Allow-Origin"] = "*"  # In a sandboxed frame, its script is foreign.
    return response


def _page(request: HttpRequest, source_id: str) -> HttpResponse:
    exhibit, facing = find_exhibit(source_id), read_facing(request.GET)
    ply = min(whole_number(request.GET, "ply", exhibit.last), exhibit.last)
    shown = draw_embed(exhibit, ply, facing)
    if wants_json(request):
        return JsonResponse(shown)
    context = {
        "exhibit": exhibit,
        "shown": shown,
        "facing": facing,
        "steps": steps(exhibit, ply, facing),
        "follows": "ply" not in request.GET,
    }
    return render(request, "pages/embed/board.html", context)


def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The site's own page for this has forms, and so must not be framed."""
    if wants_json(request):
        return refused(request, refusal)
    context = {"message": str(refusal)}
    return render(request, "pages/embed/page.html", context, status=refusal.status)
