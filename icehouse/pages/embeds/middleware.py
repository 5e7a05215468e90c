"""Keeps cookies from an embed, and from its refusals. It must come before all that uses one."""

from collections.abc import Callable
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest, HttpResponse
from django.utils.decorators import sync_and_async_middleware

_Handler = Callable[[HttpRequest], Any]
_PATHS = ("/embed/", "/oembed")


@sync_and_async_middleware
def without_cookies(get_response: _Handler) -> _Handler:
    """Not a `MiddlewareMixin`, which would cost every request a change of thread."""

    def now(request: HttpRequest) -> HttpResponse:
        return _leaving(request, get_response(_arriving(request)))

    async def later(request: HttpRequest) -> HttpResponse:
        return _leaving(request, await get_response(_arriving(request)))

    return later if iscoroutinefunction(get_response) else now


def _arriving(request: HttpRequest) -> HttpRequest:
    if request.path_info.startswith(_PATHS):
        request.COOKIES = {}
    return request


def _leaving(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if request.path_info.startswith(_PATHS):
        response.cookies.clear()
    return response
