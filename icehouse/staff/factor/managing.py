"""The second factor's pages inside the admin."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from icehouse.accounts.forms import ProofForm
from icehouse.guards import limits
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.staff.factor import codes, services
from icehouse.staff.factor.entering import UNSAVED_CODES, onward
from icehouse.staff.pages import admin_page


def overview(request: HttpRequest) -> HttpResponse:
    person = require_visitor(request)
    context = {
        "title": _("Second factor"),
        "is_on": services.is_on(person),
        "is_required": services.is_required(),
        "codes_left": codes.recovery_codes_left(person),
        "has_unsaved_codes": UNSAVED_CODES in request.session,
        "lacking": Person.objects.filter(is_staff=True, totpdevice=None).order_by("username"),
    }
    return admin_page(request, "staff/factor.html", context)


def recovery(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        request.session.pop(UNSAVED_CODES, None)
        return redirect(onward(request))
    if not (UNSAVED_CODES in request.session and services.is_on(require_visitor(request))):
        return redirect("admin:factor")
    context = {"title": _("Recovery codes"), "codes": request.session[UNSAVED_CODES]}
    return admin_page(request, "staff/factor_recovery.html", context)


@sensitive_post_parameters()
def turn_off(request: HttpRequest) -> HttpResponse:
    person = require_visitor(request)
    if not services.is_on(person):
        return redirect("admin:factor")
    form = ProofForm(person, request.POST or None)
    if form.is_bound:
        limits.SIGN_INS.spend_for(request)
    if form.is_valid():
        services.turn_off(person)
        messages.success(request, _("Your second factor is off. You can delete it from your app."))
        return redirect("admin:factor")
    context = {"title": _("Turn off your second factor"), "form": form}
    return admin_page(request, "staff/factor_off.html", context)


@require_POST
def set_requirement(request: HttpRequest, *, is_required: bool) -> HttpResponse:
    (services.require if is_required else services.waive)(require_visitor(request))
    return redirect("admin:factor")
