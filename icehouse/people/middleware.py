"""Keeps a browser's session safe and alive: it is all that ties a guest to their seats."""

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.auth import middleware as auth_middleware
from django.contrib.sessions import middleware
from django.contrib.sessions.exceptions import SessionInterrupted
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_vary_headers
from django.utils.functional import SimpleLazyObject

from icehouse.people import cookies
from icehouse.people.sessions import PROVED, user_of

_SIGNED_IN_AT = "icehouse_signed_in_at"


class SessionMiddleware(middleware.SessionMiddleware):
    """Django's, except that no answer to a stale request can undo a sign-in."""

    def process_request(self, request: HttpRequest) -> None:
        request.session = cookies.session_of(request.COOKIES)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        if not session.accessed:
            return response
        patch_vary_headers(response, ["Cookie"])
        # Django would delete a dead session's cookie, which by now may hold a newer session.
        if session.is_empty() or response.status_code >= 500:
            return response
        is_changed = session.modified
        _renew(request)
        try:
            super().process_response(request, response)
        except SessionInterrupted:
            if is_changed:
                raise
            return response  # Another tab ended the session, so there is nothing to renew.
        if session.get(PROVED) and session.session_key not in request.COOKIES.values():
            written = response.cookies[settings.SESSION_COOKIE_NAME]
            response.cookies[cookies.sign_in_cookie()] = written.value
            response.cookies[cookies.sign_in_cookie()].update(written)
            # Scripts can read this one, and its change has other tabs reconnect.
            response.set_cookie(
                _SIGNED_IN_AT,
                str(session[PROVED]),
                secure=settings.SESSION_COOKIE_SECURE,
                samesite="Lax",
            )
        return response


class AuthenticationMiddleware(auth_middleware.AuthenticationMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: user_of(request))  # type: ignore[assignment]


def _renew(request: HttpRequest) -> None:
    """Start the session's lifetime afresh each day, and whenever its own cookie has lost it."""
    session, today = request.session, timezone.now().toordinal()
    is_named = request.COOKIES.get(settings.SESSION_COOKIE_NAME) == session.session_key
    if SESSION_KEY in session and not (is_named and session.get("renewed") == today):
        session["renewed"] = today
