"""The page that says no."""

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


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The refusal's words and status, with a way back to the page that the visitor came from.

    A page's script gets only the words, and shows them beside what was typed.
    """
    if request.headers.get("Accept") == "application/json" or "X-CSRFToken" in request.headers:
        return JsonResponse({"error": str(refusal), "code": refusal.status}, status=refusal.status)
    back = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = ""
    context = {"message": str(refusal), "status": refusal.status, "back": back}
    return render(request, "refused.html", context, status=refusal.status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it for whatever a view, a middleware or another error's page has raised."""
    if not isinstance(error := sys.exception(), OUTAGES):
        return defaults.server_error(request)
    refusal = NoDatabase(error)
    # Without the request, since even the visitor's session is in the database.
    page = render_to_string("refused.html", {"message": str(refusal), **site(request)})
    return HttpResponse(page, status=refusal.status)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Every form needs a cookie for its token, so this is where blocked cookies first show."""
    if reason == REASON_NO_CSRF_COOKIE:
        message = _("This needs cookies. Allow them for this site, then reload the page.")
    else:
        message = _("That form was out of date. Reload its page and try again.")
    return refused(request, Forbidden(message))
