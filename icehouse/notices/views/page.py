"""The Notices page, and its forms."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods

from icehouse.guards import limits
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.notices.catching_up import catch_up, reschedule
from icehouse.notices.forms import AddressForm, PreferencesForm
from icehouse.notices.mail import addresses
from icehouse.notices.models import Address, Way
from icehouse.notices.preferences import preferences_of, wants_mail
from icehouse.people.guests import require_visitor, require_welcome
from icehouse.people.models import Person


@login_required
@never_cache
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def notices(request: HttpRequest) -> HttpResponse:
    person = require_visitor(request)
    if request.method != "POST":
        return _page(request, person)
    if "remove" in request.POST:
        addresses.remove_address(person)
        return _done(request, _("Your address is removed."))
    if "email" in request.POST:
        return _set_address(request, person)
    if not (form := _preferences_form(person, request.POST)).is_valid():
        return _page(request, person, Invalid.status, form=form)
    was_unsubscribed = not form.preferences.wants_any(Way.MAIL)
    form.save()
    if was_unsubscribed and form.preferences.wants_any(Way.MAIL):
        catch_up(person, Way.MAIL)
    else:
        reschedule(person)  # Quiet hours may now end sooner.
    return _done(request, _("Your choices are saved."))


def _set_address(request: HttpRequest, person: Person) -> HttpResponse:
    if not settings.MAIL_IS_ON:
        raise Conflict(_("This site sends no e-mail."))
    require_welcome(person)
    limits.SIGN_INS.spend_for(request)
    if not (form := AddressForm(person, request.POST)).is_valid():
        return _page(request, person, Invalid.status, address_form=form)
    addresses.set_address(person, form.cleaned_data["email"])
    return _done(request, _("To confirm your address, open the link that is mailed to it."))


def _preferences_form(person: Person, data: Any = None) -> PreferencesForm:
    ways = [Way.PUSH, Way.MAIL] if settings.MAIL_IS_ON else [Way.PUSH]
    return PreferencesForm(preferences_of(person.pk), ways, data)


def _page(request: HttpRequest, person: Person, status: int = 200, **refused: Any) -> HttpResponse:
    context = {
        "form": _preferences_form(person),
        "address_form": AddressForm(person),
        "address": Address.objects.filter(person=person).first(),
        "wants_mail": wants_mail(person.pk),
        "mail_is_on": settings.MAIL_IS_ON,
    }
    return render(request, "notices/page.html", context | refused, status=status)


def _done(request: HttpRequest, words: str) -> HttpResponse:
    messages.success(request, words)
    return redirect("notices:page")
