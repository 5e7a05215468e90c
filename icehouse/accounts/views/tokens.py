"""The personal token's part of the account page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from icehouse.accounts import presses
from icehouse.people import tokens
from icehouse.people.guests import visitor


@never_cache
def token(request: HttpRequest) -> HttpResponse:
    """A POST makes a token, and a GET shows it, so that reloading changes nothing."""
    person, key = visitor(request), request.session.session_key
    if person is None or key is None:
        return redirect("accounts:account")
    if request.method == "POST":
        if presses.is_first(request, person.tokens_made) or not person.personal_token_hash:
            tokens.issue(person, key)
        return redirect("accounts:token")
    if (shown := tokens.shown_to(person, key)) is None:
        return redirect("accounts:account")
    return render(request, "accounts/token.html", {"token": shown})


def revoke(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and (person := visitor(request)):
        tokens.revoke(person)
        presses.confirm(request, _("The token is revoked."))
    return redirect("accounts:account")
