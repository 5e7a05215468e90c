"""Signing out, and deleting an identity. A GET only says what would be lost."""

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import feedback, services
from icehouse.accounts.forms import ProofForm
from icehouse.belongings.services import holdings
from icehouse.guards import limits
from icehouse.guards.access import is_posted, ungated_if
from icehouse.lib.refusals import Invalid
from icehouse.notices.models import Address
from icehouse.people import credentials
from icehouse.people.guests import visitor
from icehouse.people.models import CredentialKind
from icehouse.people.submissions import submit_once


@ungated_if(is_posted)
@never_cache
@submit_once
def sign_out(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _farewell(request, _("You are signed out."))
    if (person := visitor(request)) is None:
        return redirect("accounts:account")
    confirmed = Address.objects.filter(person=person, is_verified=True)
    context = {
        "person": person,
        "holdings": holdings(person) if person.is_guest else [],
        "has_link": credentials.held_by(person, CredentialKind.DEVICE_LINK).exists(),
        "can_be_mailed": settings.MAIL_IS_ON and confirmed.exists(),
    }
    return render(request, "accounts/sign_out.html", context)


@never_cache
@sensitive_post_parameters()
@submit_once
def delete(request: HttpRequest) -> HttpResponse:
    if (person := visitor(request)) is None:
        return redirect("accounts:account")
    services.require_another_superuser(person)
    form, status = ProofForm(person), 200
    if request.method == "POST":
        limits.SIGN_INS.spend_for(request)
        form, status = ProofForm(person, request.POST), Invalid.status
        if form.is_valid():
            services.delete_identity(person)
            words = _("Your identity is deleted and your chat erased. Your games are anonymous.")
            return _farewell(request, words)
    context = {"form": form, "holdings": holdings(person)}
    return render(request, "accounts/delete.html", context, status=status)


def _farewell(request: HttpRequest, words: str) -> HttpResponse:
    auth.logout(request)
    rotate_token(request)  # Whoever uses this browser next is someone else.
    feedback.confirm(request, words)
    return redirect("/")
