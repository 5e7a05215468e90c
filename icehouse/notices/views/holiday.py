"""Going on holiday, and coming back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Invalid
from icehouse.people.guests import require_visitor
from icehouse.tables.services import holidays


def holiday(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and "end" in request.POST:
        holidays.end(require_visitor(request))
        messages.success(request, _("Welcome back. Your clocks are running again."))
    elif request.method == "POST":
        try:
            days = int(request.POST.get("days", ""))
        except ValueError:
            raise Invalid(_("Give the holiday’s length as a whole number of days.")) from None
        holidays.begin(require_visitor(request), days)
        messages.success(request, _("Your holiday has begun."))
    return redirect("accounts:account")
