"""Keeps browsers from remembering the way from http to the site's https address.

Django's redirect is permanent. An owner's browser would go on sending http://127.0.0.1:8000 to a
tunnel that was closed long ago.
"""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import sync_and_async_middleware

_Handler = Callable[[HttpRequest], Any]


@sync_and_async_middleware
def unremembered(get_response: _Handler) -> _Handler:
    """Not a `MiddlewareMixin`, which would cost every request a change of thread."""

    def now(request: HttpRequest) -> HttpResponse:
        return _marked(request, get_response(request))

    async def later(request: HttpRequest) -> HttpResponse:
        return _marked(request, await get_response(request))

    return later if iscoroutinefunction(get_response) else now


def _marked(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if not request.is_secure():  # Only the redirect and the health checks answer over http.
        add_never_cache_headers(response)
    return response
