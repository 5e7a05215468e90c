"""Downloading one's own data."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.belongings.exporting.download import download
from icehouse.guards import limits
from icehouse.people.guests import visitor


@require_safe
@never_cache
def export(request: HttpRequest) -> HttpResponseBase:
    if (person := visitor(request)) is None:
        return redirect("accounts:account")
    limits.DOWNLOADS.spend_for(request)
    return download(request, person)
