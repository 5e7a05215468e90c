"""The pages of those whom a club no longer admits."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from icehouse.clubs import partings
from icehouse.clubs.models import Club, Event
from icehouse.guards.views import wants_json
from icehouse.lib.refusals import Forbidden, Missing

_View = Callable[..., HttpResponse]


def telling_why(view: _View) -> _View:
    """To a stranger a private club is missing. A former member is told what happened."""

    @wraps(view)
    def told(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except Missing:
            named = (
                {"pk": parts["club_id"]} if "club_id" in parts else {"events": parts["event_id"]}
            )
            club = Club.objects.filter(**named).first()
            if not (parting := club and partings.from_club(club, request.user.pk)):
                raise
        if wants_json(request):
            raise Missing(f"{parting.what} {parting.advice}")
        context = {"heading": _("This page isn’t open to you"), "parting": parting}
        return render(request, "parted.html", context, status=Missing.status)

    return told


def dead_invite(request: HttpRequest, invited_to: Club | Event, secret: str) -> HttpResponse | None:
    if not (parting := partings.dead_invite(invited_to, request.user.pk, secret)):
        return None
    context = {"heading": _("This invite does not work"), "parting": parting}
    return render(request, "parted.html", context, status=Forbidden.status)
