"""Setting up a table."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

import games
from icehouse.guards import limits
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Missing, Refusal
from icehouse.people.submissions import submit_once
from icehouse.tables.forms import TableForm
from icehouse.tables.services.opening import Plan, open_table
from icehouse.tables.views.naming import named_visitor, offered_name


@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def new_table(request: HttpRequest, game: str) -> HttpResponse:
    try:
        rules = games.game(game)
    except games.BadSetup as error:
        raise Missing(error.reason) from None
    return setup_page(request, rules, "tables/new.html")


def setup_page(
    request: HttpRequest, rules: games.Game[Any], template: str, **more: Any
) -> HttpResponse:
    """A POST opens the table; with `setup`, it only fills the form in."""
    status = 200
    if request.method != "POST" or "setup" in request.POST:
        given = (request.POST or request.GET).dict()
        form = TableForm(rules, initial={**given, "name": offered_name(request)})
    else:
        form, status = TableForm(rules, request.POST), 422
        try:
            if form.is_valid():
                spend_for(request, form.plan)
                return redirect(open_table(named_visitor(request), form.plan))
        except Refusal as refusal:
            if form.plan.bots and "name" not in request.POST:  # One button sent it, and no form.
                raise
            form.add_error(None, str(refusal))
            status = refusal.status
    context = {"form": form, "game": rules, "summary": words(rules.summary), **more}
    return render(request, template, context, status=status)


def spend_for(request: HttpRequest, plan: Plan) -> None:
    """Count a new table against the limits."""
    limits.NEW_TABLES.spend_for(request)
    if plan.bots:
        limits.BOT_GAMES.spend_for(request)
