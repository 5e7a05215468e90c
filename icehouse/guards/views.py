"""The answers to a request that is refused, or that fails."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults

from icehouse.lib.context import site
from icehouse.lib.database import OUTAGES
from icehouse.lib.refusals import Forbidden, NoDatabase, Refusal


def wants_json(request: HttpRequest) -> bool:
    """Whether a page's script is asking, and not a form or a link."""
    return request.headers.get("Accept") == "application/json"


def refused(request: HttpRequest, refusal: Refusal, **extra: str) -> HttpResponse:
    """The answer to a refused request: a page with the reason and a way back.

    A page's script gets JSON instead, with any `extra` fields.
    """
    if wants_json(request):
        answer = {"error": str(refusal), "code": refusal.status, **extra}
        return JsonResponse(answer, status=refusal.status)
    back = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = ""
    context = {"message": str(refusal), "status": refusal.status, "back": back}
    return render(request, "refused.html", context, status=refusal.status)


def server_error(request: HttpRequest) -> HttpResponse:
    """The page for an exception that nothing caught. A database that is away gets 503."""
    if not isinstance(error := sys.exception(), OUTAGES):
        return defaults.server_error(request)
    refusal = NoDatabase(error)
    # Without the request, since even the visitor's session is in the database.
    page = render_to_string("refused.html", {"message": str(refusal), **site(request)})
    return HttpResponse(page, status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The answer to a form with a bad token. This is where blocked cookies first show."""
    if reason == REASON_NO_CSRF_COOKIE:
        message = _("This needs cookies. Allow them for this site, then reload the page.")
    else:
        message = _("That form was out of date. Reload its page and try again.")
    return refused(request, Forbidden(message))
