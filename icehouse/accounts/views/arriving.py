"""Becoming someone who already exists: by a password, or by a device link."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import arrivals, feedback
from icehouse.accounts.forms import SignInForm
from icehouse.clubs.models import Event
from icehouse.guards import limits
from icehouse.guards.access import ungated
from icehouse.lib.refusals import Invalid, Missing
from icehouse.people import credentials, devices
from icehouse.people.guests import visitor
from icehouse.people.locks import lock_person
from icehouse.people.models import CredentialKind, Person
from icehouse.people.submissions import submit_once
from icehouse.tables.presenters.labels import person_name


@ungated
@never_cache
@sensitive_post_parameters()
@submit_once
def sign_in(request: HttpRequest) -> HttpResponse:
    form, status = SignInForm(request), 200
    if request.method == "POST":
        limits.spend_guess(request)
        form, status = SignInForm(request, request.POST), Invalid.status
        if form.is_valid():
            event = arrivals.sign_in(request, form.get_user())
            return welcome(request, form.get_user(), event)
    context = {"form": form, **arrivals.stakes(request)}
    return render(request, "accounts/sign_in.html", context, status=status)


@ungated
@never_cache
@submit_once
def device(request: HttpRequest, secret: str) -> HttpResponse:
    """Only a POST signs in, because chat apps fetch the links that they are sent."""
    try:
        return _follow_link(request, secret)
    except Missing as refusal:
        return dead_link(request, str(refusal))


def dead_link(request: HttpRequest, message: str) -> HttpResponse:
    context = {"message": message, "onward": "next" in request.GET and arrivals.onward(request)}
    return render(request, "accounts/dead_link.html", context, status=Missing.status)


def _follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    owner = _owner_of(secret)
    if owner == visitor(request):
        return welcome(request, owner)
    if request.method != "POST":
        context = {"name": person_name(owner), **arrivals.stakes(request)}
        return render(request, "accounts/device.html", context)
    limits.SIGN_INS.spend_for(request)
    event = arrivals.bring_along(request, owner)
    with transaction.atomic():  # A revocation comes before all of this, or after it.
        lock_person(owner)
        arrivals.begin(request, _owner_of(secret))
        devices.admit(owner, str(request.session.session_key))
    return welcome(request, owner, event)


def _owner_of(secret: str) -> Person:
    if (link := credentials.find(CredentialKind.DEVICE_LINK, secret)) is None:
        raise Missing(_("This link no longer works. Make a new one on your other device."))
    return link.person


def welcome(request: HttpRequest, person: Person, event: Event | None = None) -> HttpResponse:
    feedback.confirm(request, _("You are playing as %(name)s.") % {"name": person_name(person)})
    return redirect(arrivals.by_way_of_claims(request, arrivals.onward(request, event)))
