"""The page that says no."""

import sys

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views import defaults

from icehouse.lib.context import site
from icehouse.lib.database import OUTAGES
from icehouse.lib.refusals import Forbidden, NoDatabase, Refusal


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """The refusal's words and status, with a way back to the page that the visitor came from."""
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
    message = _(
        "That form was out of date, or your browser blocks this site’s cookies. "
        "Go back, reload the page and try again."
    )
    return refused(request, Forbidden(message))
