"""Compresses answers, except those that are compressed already."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware import gzip

_COMPRESSED = ("image/png", "image/gif")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type") in _COMPRESSED:
            return response
        return super().process_response(request, response)
