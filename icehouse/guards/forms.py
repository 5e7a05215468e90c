"""Refuses a large form before it is decoded: a megabyte of `%` takes most of a second."""

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from icehouse.guards.views import refused
from icehouse.lib.refusals import Refusal

#: Twice the largest that a page sends. Records come as multipart, which needs no decoding.
FORM_BYTES = 128 * 1024


class TooLarge(Refusal):
    status = 413


class FormSizeMiddleware(MiddlewareMixin):
    """It stands above the check for forgery, which decodes every form."""

    def process_view(self, request: HttpRequest, *_view: object) -> HttpResponse | None:
        if (
            request.content_type == "application/x-www-form-urlencoded"
            and not request.path.startswith("/api/")  # It has a lower limit, and answers in JSON.
            and len(request.body) > FORM_BYTES
        ):
            words = _("That is too large. A form may hold at most %(size)d kB.")
            return refused(request, TooLarge(words % {"size": FORM_BYTES // 1024}))
        return None
