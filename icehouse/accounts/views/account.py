"""The account page. Each of its forms posts to an address of its own."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import feedback, services
from icehouse.accounts.forms import (
    ChangePasswordForm,
    CredentialsForm,
    NameForm,
    NewPasswordForm,
)
from icehouse.guards import limits
from icehouse.lib.qr import qr_svg
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.site_address import site_url
from icehouse.people import credentials, devices, sessions
from icehouse.people.guests import require_welcome, visitor, visitor_or_guest
from icehouse.people.models import CredentialKind, Person
from icehouse.people.submissions import submit_once
from icehouse.tables.services import names


@never_cache
def account(request: HttpRequest, status: int = 200, **refused_forms: Any) -> HttpResponse:
    person = visitor(request)
    has_password = person is not None and not person.is_guest
    context = {
        "person": person,
        "has_password": has_password,
        "linked_browsers": person.linked_browsers.exclude(pk=_key(request)).count()
        if person
        else 0,
        "is_password_waived": sessions.is_password_waived(request),
        "name_form": NameForm(person),
        "password_form": _password_form(request),
    }
    if person:
        links = credentials.held_by(person, CredentialKind.DEVICE_LINK)
        tokens = credentials.held_by(person, CredentialKind.PERSONAL_TOKEN)
        context |= {
            "has_link": bool(links),
            "has_token": bool(tokens),
            "can_show_link": bool(credentials.recall(links, _key(request))),
            "can_show_token": bool(credentials.recall(tokens, _key(request))),
        }
    return render(request, "accounts/account.html", context | refused_forms, status=status)


@submit_once
def rename(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("accounts:account")
    if not (form := NameForm(visitor(request), request.POST)).is_valid():
        return account(request, Invalid.status, name_form=form)
    person = visitor_or_guest(request, form.cleaned_data["name"])
    require_welcome(person)
    names.choose(person, form.cleaned_data["name"])
    return _done(request, _("Your name is now %(name)s.") % {"name": person.name})


@sensitive_post_parameters()
@submit_once
def set_password(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("accounts:account")
    limits.SIGN_INS.spend_for(request)
    form = _password_form(request, request.POST)
    is_first = isinstance(form, CredentialsForm)
    if (person := _save_password(request, form)) is None:
        return account(request, Invalid.status, password_form=form)
    sessions.replace(request, person)
    if is_first:
        words = _("Your password is set. On a new device, sign in with it as %(username)s.")
    else:
        words = _("Your password is changed, and your other devices are signed out.")
    return _done(request, words % {"username": person.username})


def _save_password(request: HttpRequest, form: NewPasswordForm) -> Person | None:
    if not form.is_valid():
        return None
    person, typed = visitor_or_guest(request), form.cleaned_data
    username = typed.get("username", person.username)
    try:
        services.set_password(
            person, username, typed["new_password1"], keeps_browsers=person.is_guest
        )
    except Conflict as refusal:
        form.add_error(None, str(refusal))
        return None
    return person


@never_cache
@submit_once
def link(request: HttpRequest) -> HttpResponse:
    """A POST makes a link, and a GET shows it, so that reloading changes nothing."""
    if (person := visitor(request)) is None:
        return redirect("accounts:account")
    if request.method == "POST":
        credentials.replace(CredentialKind.DEVICE_LINK, person, _key(request))
        return redirect("accounts:link")
    held = credentials.held_by(person, CredentialKind.DEVICE_LINK)
    if (secret := credentials.recall(held, _key(request))) is None:
        return redirect("accounts:account")
    url = site_url(request) + reverse("accounts:device", args=[secret])
    context = {"url": url, "qr": qr_svg(url)}
    return render(request, "accounts/link.html", context)


def revoke_link(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" or (person := visitor(request)) is None:
        return redirect("accounts:account")
    had_link = credentials.held_by(person, CredentialKind.DEVICE_LINK).exists()
    devices.revoke(person, but=_key(request))
    if not had_link:
        return _done(request, _("Other browsers that came in by a link are signed out."))
    return _done(request, _("The link is revoked, and other browsers that used it are signed out."))


def _password_form(request: HttpRequest, data: Any = None) -> NewPasswordForm:
    person = visitor(request)
    if person is None or person.is_guest:
        return CredentialsForm(person or Person(), data)
    return (NewPasswordForm if sessions.is_password_waived(request) else ChangePasswordForm)(
        person, data
    )


def _key(request: HttpRequest) -> str:
    return request.session.session_key or ""


def _done(request: HttpRequest, words: str) -> HttpResponse:
    feedback.confirm(request, words)
    return redirect("accounts:account")
