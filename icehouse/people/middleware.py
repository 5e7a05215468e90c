"""Keeps a guest's session alive: it is all that ties them to their seats."""

from collections.abc import Callable

from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

_View = Callable[[HttpRequest], HttpResponse]


def renew_session(get_response: _View) -> _View:
    """Start the session's lifetime afresh on the first visit of each day."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        session, today = request.session, timezone.now().toordinal()
        if session.accessed and SESSION_KEY in session and session.get("renewed") != today:
            session["renewed"] = today
        return response

    return middleware
