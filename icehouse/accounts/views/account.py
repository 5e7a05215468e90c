"""The account page. Each of its forms posts to an address of its own."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import services
from icehouse.accounts.forms import ChangePasswordForm, CredentialsForm, NameForm
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.qr import qr_svg
from icehouse.lib.refusals import Invalid
from icehouse.lib.site_address import is_local_only, site_url
from icehouse.people import devices
from icehouse.people.guests import require_welcome, visitor, visitor_or_guest
from icehouse.tables.services import names


@never_cache
def account(request: HttpRequest, status: int = 200, **refused_forms: Any) -> HttpResponse:
    person = visitor(request)
    has_password = person is not None and not person.is_guest
    context = {
        "person": person,
        "has_password": has_password,
        "linked_browsers": person.linked_browsers.count() if person else 0,
        "name_form": NameForm(initial={"name": person.name if person else ""}),
        "password_form": _password_form(request),
    }
    return render(request, "accounts/account.html", context | refused_forms, status=status)


def rename(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("accounts:account")
    if not (form := NameForm(request.POST)).is_valid():
        return account(request, Invalid.status, name_form=form)
    person = visitor_or_guest(request, form.cleaned_data["name"])
    require_welcome(person)
    names.choose(person, form.cleaned_data["name"])
    return _done(request, _("Your name is now %(name)s.") % {"name": person.name})


@sensitive_post_parameters()
def set_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("accounts:account")
    limits.SIGN_INS.spend(client_address(request))
    if not (form := _password_form(request, request.POST)).is_valid():
        return account(request, Invalid.status, password_form=form)
    person, typed = visitor_or_guest(request), form.cleaned_data
    username = typed.get("username", person.username)
    services.set_credentials(person, username, typed["new_password"], request.session.session_key)
    update_session_auth_hash(request, person)
    words = _("Your password is set. On any other device, sign in with it as %(username)s.")
    return _done(request, words % {"username": username})


@never_cache
def make_link(request: HttpRequest) -> HttpResponse:
    """The link is shown this once, since only its fingerprint is kept."""
    if request.method != "POST" or (person := visitor(request)) is None:
        return redirect("accounts:account")
    url = site_url(request) + reverse("accounts:device", args=[devices.issue(person)])
    context = {"url": url, "qr": qr_svg(url), "is_local_only": is_local_only(url)}
    return render(request, "accounts/link.html", context)


def revoke_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or (person := visitor(request)) is None:
        return redirect("accounts:account")
    devices.revoke(person, but=request.session.session_key)
    return _done(request, _("The link is revoked, and other browsers that used it are signed out."))


def _password_form(request: HttpRequest, data: Any = None) -> CredentialsForm | ChangePasswordForm:
    person = visitor(request)
    if person is None or person.is_guest:
        return CredentialsForm(data)
    return ChangePasswordForm(person, data)


def _done(request: HttpRequest, words: str) -> HttpResponse:
    messages.success(request, words)
    return redirect("accounts:account")
