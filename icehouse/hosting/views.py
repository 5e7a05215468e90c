"""The health check, for proxies and monitors."""

import time

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.guards.access import ungated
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


def _unwell(reason: str) -> HttpResponse:
    return HttpResponse(f"{reason}\n", "text/plain", status=503)
