"""Becoming someone who already exists: by a password, or by a device link."""

from typing import Any

from django.contrib import auth, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import services
from icehouse.accounts.forms import SignInForm
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Invalid
from icehouse.people import devices
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import table_ids_of


@never_cache
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = SignInForm(request), 200
    if request.method == "POST":
        limits.SIGN_INS.spend(client_address(request))
        form, status = SignInForm(request, request.POST), Invalid.status
        if form.is_valid():
            _bring_games(request, form.get_user())
            auth.login(request, form.get_user())
            return _welcome(request, form.get_user())
    return render(
        request, "accounts/sign_in.html", {"form": form, **_stakes(request)}, status=status
    )


@never_cache
def device(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST signs in, because chat apps fetch the links that they are sent."""
    owner = devices.owner(secret)
    if owner == visitor(request):
        return _welcome(request, owner)
    if request.method != "POST":
        context = {"name": person_name(owner), **_stakes(request)}
        return render(request, "accounts/device.html", context)
    limits.SIGN_INS.spend(client_address(request))
    _bring_games(request, owner)
    with transaction.atomic():  # A revocation comes before all of this, or after it.
        auth.login(request, devices.owner(secret, lock=True))
        request.session.save()
        devices.admit(owner, str(request.session.session_key))
    return _welcome(request, owner)


def _stakes(request: HttpRequest) -> dict[str, Any]:
    """Who is here now, and how many games they would leave behind with no way back."""
    person = visitor(request)
    games = len(table_ids_of(person)) if person and person.is_guest else 0
    bring = request.method != "POST" or "bring" in request.POST
    return {"person": person, "games": games, "bring": bring}


def _bring_games(request: HttpRequest, heir: Person) -> None:
    guest = visitor(request)
    if guest and guest.is_guest and "bring" in request.POST:
        services.bring_games(guest, heir)


def _welcome(request: HttpRequest, person: Person) -> HttpResponse:
    messages.success(request, _("You are playing as %(name)s.") % {"name": person_name(person)})
    onward = request.GET.get("next", "")
    is_ours = url_has_allowed_host_and_scheme(onward, None) and onward.startswith("/")
    return redirect(onward if is_ours and onward.isprintable() else "lobby:mine")
