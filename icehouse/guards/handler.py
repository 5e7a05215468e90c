"""Django's handler for HTTP, made safe against the charset that a request claims."""

from typing import IO, Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import JsonResponse
from django.utils.translation import gettext as _


class Utf8Handler(ASGIHandler):
    """Reads every request as UTF-8. Django would take any of Python's codecs, and fail on most."""

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            request = ASGIRequest(scope, body_file)
        except (BadRequest, TooManyFieldsSent, TypeError, ValueError):
            # Too early for any middleware.
            return None, JsonResponse({"error": _("The request cannot be read.")}, status=400)
        if request.encoding:
            request.encoding = "utf-8"
        return request, None
