"""Putting an announcement away."""

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from icehouse.announcements import dismissals
from icehouse.announcements.selectors import in_force
from icehouse.guards.views import wants_json


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    back = request.POST.get("next", "")
    if not url_has_allowed_host_and_scheme(back, request.get_host()):
        back = "/"
    response = JsonResponse({}) if wants_json(request) else HttpResponseRedirect(back)
    keys = {*request.POST.get("keys", "").split(","), *dismissals.dismissed(request)}
    dismissals.remember(response, [each for each in in_force() if each.key in keys])
    return response
