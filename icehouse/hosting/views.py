"""The health check, the doctor's probe, and the page on how to let others in."""

import time

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.guards.access import ungated
from icehouse.hosting import probes
from icehouse.hosting.addresses import USUAL_PORT
from icehouse.lib.site_address import site_url
from icehouse.live.hub import hub

_LONGEST_SILENCE = 5


@ungated
@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    """200 while games can be played. That takes the database, but not Redis."""
    # The heartbeat is written by the thread that stores moves, so it fails whenever they would.
    if (silence := time.monotonic() - hub.last_beat) > _LONGEST_SILENCE:
        return _unwell(f"Nothing has been stored for {silence:.0f} seconds. See the log.")
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except Error:
        return _unwell("The database does not answer.")
    return HttpResponse("ok\n", "text/plain")


@ungated
@require_safe
@never_cache
def probe(request: HttpRequest) -> HttpResponse:
    """Tells `icehouse doctor` how its request arrived. It needs no database."""
    if not constant_time_compare(request.headers.get(probes.HEADER, ""), probes.secret()):
        return HttpResponse(probes.REFUSAL, "text/plain", status=403)
    return JsonResponse(probes.arrival(request)._asdict())


@require_safe
def sharing(request: HttpRequest) -> HttpResponse:
    """The owner's way to a public address. It is here because a link cannot lead to the docs."""
    # A command that dropped these would open a school's site to everyone.
    guards = "ICEHOUSE_ACCESS=invited " if settings.IS_INVITED else ""
    guards += f"ICEHOUSE_CHAT={settings.CHAT} " if settings.CHAT != "on" else ""
    port = request.get_port()
    context = {
        "url": site_url(request),
        "is_url_set": bool(settings.PUBLIC_URL),
        "port": port,
        "start": f"{guards}python3 scripts/run.py",
        "port_flag": "" if port == str(USUAL_PORT) else f" --port {port}",
    }
    return render(request, "hosting/sharing.html", context)


def _unwell(reason: str) -> HttpResponse:
    return HttpResponse(f"{reason}\n", "text/plain", status=503)
