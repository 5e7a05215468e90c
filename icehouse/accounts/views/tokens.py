"""The personal token's part of the account page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from icehouse.accounts import feedback
from icehouse.people import credentials, tokens
from icehouse.people.guests import visitor
from icehouse.people.models import CredentialKind
from icehouse.people.submissions import submit_once


@never_cache
@submit_once
def token(request: HttpRequest) -> HttpResponse:
    """A POST makes a token, and a GET shows it, so that reloading changes nothing."""
    person, key = visitor(request), request.session.session_key
    if person is None or key is None:
        return redirect("accounts:account")
    if request.method == "POST":
        tokens.issue(person, key)
        return redirect("accounts:token")
    held = credentials.held_by(person, CredentialKind.PERSONAL_TOKEN)
    if (shown := credentials.recall(held, key)) is None:
        return redirect("accounts:account")
    return render(request, "accounts/token.html", {"token": shown})


def revoke(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and (person := visitor(request)):
        tokens.revoke(person)
        feedback.confirm(request, _("The token is revoked."))
    return redirect("accounts:account")
