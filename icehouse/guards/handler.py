"""Django's handler for HTTP, made safe against the charset that a request claims."""

from typing import IO, Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.http import JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.utils.translation import gettext as _


class _Request(ASGIRequest):
    def parse_file_upload(self, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().parse_file_upload(*arguments, **keywords)
        except TypeError as error:  # As a part's header with `name*0=a; name*=b` raises.
            raise MultiPartParserError from error


class Utf8Handler(ASGIHandler):
    """Reads every request as UTF-8. Django would take any of Python's codecs, and fail on most."""

    def create_request(self, scope: Any, body_file: IO[bytes]) -> Any:
        try:
            request = _Request(scope, body_file)
        except (BadRequest, TooManyFieldsSent, TypeError, ValueError):
            # Too early for any middleware.
            return None, JsonResponse({"error": _("The request cannot be read.")}, status=400)
        if request.encoding:
            request.encoding = "utf-8"
        return request, None
