"""Becoming someone who already exists: by a password, or by a device link."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import arrivals, presses
from icehouse.accounts.forms import SignInForm
from icehouse.guards import limits
from icehouse.lib.refusals import Invalid, Missing
from icehouse.people import devices
from icehouse.people.guests import visitor
from icehouse.people.models import Person
from icehouse.tables.presenters.labels import person_name


def _signed_in(request: HttpRequest) -> HttpResponse | None:
    person = arrivals.already_signed_in(request)
    return welcome(request, person) if person else None


@never_cache
@sensitive_post_parameters()
@presses.second_press(_signed_in)
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = SignInForm(request), 200
    if request.method == "POST":
        limits.spend_guess(request)
        form, status = SignInForm(request, request.POST), Invalid.status
        if form.is_valid():
            arrivals.sign_in(request, form.get_user())
            return welcome(request, form.get_user())
    context = {"form": form, **arrivals.stakes(request)}
    return render(request, "accounts/sign_in.html", context, status=status)


def _linked(request: HttpRequest, secret: str) -> HttpResponse | None:
    person = visitor(request)
    return welcome(request, person) if person and devices.is_link_of(person, secret) else None


@never_cache
@presses.second_press(_linked)
def device(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST signs in, because chat apps fetch the links that they are sent."""
    try:
        return _linked(request, secret) or _follow_link(request, secret)
    except Missing as refusal:
        return dead_link(request, str(refusal))


def dead_link(request: HttpRequest, message: str) -> HttpResponse:
    return render(request, "accounts/dead_link.html", {"message": message}, status=Missing.status)


def _follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    owner = devices.owner(secret)
    if request.method != "POST":
        context = {"name": person_name(owner), **arrivals.stakes(request)}
        return render(request, "accounts/device.html", context)
    limits.SIGN_INS.spend_for(request)
    event = arrivals.bring_along(request, owner)
    with transaction.atomic():  # A revocation comes before all of this, or after it.
        arrivals.begin(request, devices.owner(secret, lock=True), event)
        devices.admit(owner, str(request.session.session_key))
    return welcome(request, owner)


def welcome(request: HttpRequest, person: Person) -> HttpResponse:
    presses.confirm(request, _("You are playing as %(name)s.") % {"name": person_name(person)})
    return redirect(arrivals.by_way_of_claims(request, arrivals.onward(request)))
