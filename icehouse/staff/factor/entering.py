"""The two pages that stand before the admin: giving a code, and setting a second factor up."""

from base64 import b32encode

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django_otp.plugins.otp_totp.models import TOTPDevice, default_key

from icehouse.accounts.arrivals import asked_next
from icehouse.guards import limits
from icehouse.lib.qr import qr_svg
from icehouse.lib.refusals import Refusal
from icehouse.people.guests import require_visitor
from icehouse.people.submissions import submit_once
from icehouse.staff.factor import codes, gate, services
from icehouse.staff.factor.forms import CodeForm, SetUpForm
from icehouse.staff.factor.gate import Owed
from icehouse.staff.pages import admin_page

#: Recovery codes wait in the session until their owner says that they are saved.
UNSAVED_CODES = "factor_unsaved_codes"
#: A key that is not yet confirmed is one browser's, so that no other can read it ahead.
_NEW_KEY = "factor_new_key"


def onward(request: HttpRequest) -> str:
    return asked_next(request) or reverse("admin:index")


def by_way_of(page: str, request: HttpRequest) -> HttpResponse:
    return redirect(f"{reverse(page)}?{urlencode({'next': onward(request)})}")


@never_cache
@sensitive_post_parameters()
@submit_once
def give_code(request: HttpRequest) -> HttpResponse:
    if gate.owed(request) != Owed.CODE:
        return redirect(onward(request))
    person, form = require_visitor(request), CodeForm(request.POST or None)
    if form.is_valid():
        try:
            gate.admit(request.session, codes.spend(person, code := form.cleaned_data["code"]))
        except Refusal as refusal:
            _fault(form, refusal)
        else:
            request.session.pop(UNSAVED_CODES, None)  # They were an earlier device's.
            if codes.is_recovery_code(code):
                _count_recovery_codes(request)
            return redirect(onward(request))
    return admin_page(
        request, "staff/factor_code.html", {"title": _("Second factor"), "form": form}
    )


@never_cache
@sensitive_post_parameters()
@submit_once
def set_up(request: HttpRequest) -> HttpResponse:
    if gate.owed(request) in (None, Owed.CODE):
        return redirect_to_login(request.get_full_path(), "admin:login")
    person = require_visitor(request)
    key = request.session.setdefault(_NEW_KEY, default_key())
    form = SetUpForm(person, request.POST or None)
    if form.is_bound:
        limits.SIGN_INS.spend_for(request)
    if form.is_valid():
        try:
            issued = services.turn_on(person, request.session, key, form.cleaned_data["code"])
        except Refusal as refusal:
            _fault(form, refusal)
        else:
            del request.session[_NEW_KEY]
            request.session[UNSAVED_CODES] = issued
            return by_way_of("admin:factor_recovery", request)
    device = TOTPDevice(user=person, key=key)
    context = {
        "title": _("Set up a second factor"),
        "form": form,
        "link": device.config_url,
        "qr": qr_svg(device.config_url),
        "key": codes.in_fours(b32encode(device.bin_key).decode()),
        "is_on": services.is_on(person),
    }
    return admin_page(request, "staff/factor_set_up.html", context)


def _fault(form: forms.Form, refusal: Refusal) -> None:
    """The field is emptied, as that code is of no more use. Focus brings the reason on screen."""
    form.add_error("code", str(refusal))
    form.data = {}
    form.fields["code"].widget.attrs["autofocus"] = True


def _count_recovery_codes(request: HttpRequest) -> None:
    words = _("Recovery codes left: %(count)d. For a new phone or new codes, open “Second factor”.")
    messages.warning(
        request, words % {"count": codes.recovery_codes_left(require_visitor(request))}
    )
