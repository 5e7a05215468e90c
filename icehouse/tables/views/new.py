"""Setting up a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

import games
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Missing, Refusal
from icehouse.tables.forms import TableForm
from icehouse.tables.models import Table
from icehouse.tables.services.opening import open_table
from icehouse.tables.views.naming import named_visitor, offered_name


@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest, game: str) -> HttpResponse:
    """A POST opens the table; with `setup`, it only fills the form in."""
    try:
        rules = games.game(game)
    except games.BadSetup as error:
        raise Missing(error.reason) from None
    status = 200
    if request.method != "POST" or "setup" in request.POST:
        given = (request.POST or request.GET).dict()
        form = TableForm(rules, initial={**given, "name": offered_name(request)})
    else:
        form, status = TableForm(rules, request.POST), 422
        try:
            if form.is_valid():
                return redirect(_open(request, form))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
    context: dict[str, Any] = {"form": form, "game": rules, "summary": words(rules.summary)}
    return render(request, "tables/new.html", context, status=status)


def _open(request: HttpRequest, form: TableForm) -> Table:
    limits.NEW_TABLES.spend(client_address(request))
    if form.plan.bots:
        limits.BOT_GAMES.spend(client_address(request))
    return open_table(named_visitor(request), form.plan)
