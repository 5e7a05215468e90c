"""Forms that are sent twice, as happens on a slow link."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

_View = Callable[..., HttpResponse]


def second_press(done: Callable[..., HttpResponse | None]) -> Callable[[_View], _View]:
    """For a view that signs in or out, which spoils the CSRF token of the form still on screen.

    `done` gets a POST whose token is refused, so it must change nothing. It answers one that asks
    for what is already so, and otherwise returns None.
    """

    def decorate(view: _View) -> _View:
        protected = csrf_protect(view)

        @csrf_exempt
        @wraps(view)
        def answer(request: HttpRequest, **parts: str) -> HttpResponse:
            response = protected(request, **parts)
            if response.status_code == HTTPStatus.FORBIDDEN:
                return done(request, **parts) or response
            return response

        return answer

    return decorate


def is_first(request: HttpRequest, made: int) -> bool:
    """For a form that makes a secret, and says how many had been `made` when it was drawn."""
    return request.POST.get("seen") in (None, str(made))


def confirm(request: HttpRequest, words: str) -> None:
    """Say on the next page what was done, in place of what an earlier press left unread."""
    list(messages.get_messages(request))
    messages.success(request, words)
