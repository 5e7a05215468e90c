"""Whatever goes wrong, a program gets `{"error": "..."}`, in words for a player."""

import logging
from collections.abc import Callable, Mapping
from copy import copy
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import AuthenticationError, HttpError, ValidationError

from icehouse.lib.refusals import Invalid, Missing, NoDatabase, Refusal, Unidentified
from icehouse.lib.text import printable

_View = Callable[..., HttpResponse]
_log = logging.getLogger(__name__)

# By how the name of pydantic's kind of error begins.
_COMPLAINTS = {
    "missing": gettext_lazy("The request needs “%(field)s”."),
    "int_": gettext_lazy("“%(field)s” must be a whole number."),
    "float_": gettext_lazy("“%(field)s” must be a number."),
    "bool_": gettext_lazy("“%(field)s” must be true or false."),
    "string_type": gettext_lazy("“%(field)s” must be text."),
    "string_too_long": gettext_lazy("“%(field)s” is too long."),
    "list_": gettext_lazy("“%(field)s” must be a list."),
    "too_long": gettext_lazy("“%(field)s” is too long."),
    "dict_": gettext_lazy("“%(field)s” must be a JSON object."),
    "model_": gettext_lazy("“%(field)s” must be a JSON object."),
    "literal_": gettext_lazy("“%(field)s” must be one of: %(expected)s."),
    "greater_": gettext_lazy("“%(field)s” is too small."),
    "less_": gettext_lazy("“%(field)s” is too large."),
    "": gettext_lazy("“%(field)s” cannot have that value."),
}


def complaint(problem: Mapping[str, Any], skip: int = 0) -> Invalid:
    """One of pydantic's errors as a refusal. Its location has `skip` parts before the field."""
    field = ".".join(str(part) for part in problem["loc"][skip:] if part != "[key]")
    if not field:
        return Invalid(_("The body of the request must be a JSON object."))
    words = next(text for kind, text in _COMPLAINTS.items() if problem["type"].startswith(kind))
    expected = problem.get("ctx", {}).get("expected", "").replace(" or ", ", ")
    return Invalid(words % {"field": printable(field[:60]), "expected": expected})


def explain(request: HttpRequest, error: Any) -> HttpResponse:
    """The answer to any exception that a route raises."""
    if refusal := _refusal(error):
        return _error(str(refusal), refusal.status)
    _log.error("The API failed at %s", request.path, exc_info=error)
    return _error(_("Something went wrong on the site. Try again in a moment."), 500)


def guarded(view: _View) -> _View:
    """Adds to a route HEAD, and the refusals that come before its own code runs."""

    @csrf_exempt
    @never_cache
    @wraps(view)
    def route(request: HttpRequest, **parts: str) -> HttpResponse:
        if len(request.body) > (limit := settings.SOCKET_MESSAGE_BYTES):
            words = _("That is too large. The API takes at most %(size)d kB at a time.")
            return _error(words % {"size": limit // 1024}, 413)
        if request.method == "HEAD":  # Ninja knows only GET. The server leaves the body out.
            request = copy(request)
            request.method = "GET"
        response = view(request, **parts)
        if response.status_code == 405:
            allowed = "GET, HEAD" if response["Allow"] == "GET" else response["Allow"]
            words = _("This address takes only: %(methods)s.") % {"methods": allowed}
            return _error(words, 405, Allow=allowed)
        return response

    return route


@csrf_exempt
def nowhere(request: HttpRequest) -> HttpResponse:
    return explain(request, Missing(_("The API has nothing at this address.")))


def _refusal(error: Exception) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case ValidationError(errors=[problem, *_others]):
            # A field of the body is located under the name of the route's argument too.
            return complaint(problem, skip=2 if problem["loc"][0] == "body" else 1)
        case AuthenticationError():
            return Unidentified(_("This needs a seat’s token, as “Authorization: Bearer TOKEN”."))
        case HttpError():
            return Refusal(_("The body of the request cannot be read as JSON in UTF-8."))
        case SuspiciousOperation():
            return Refusal(_("The request cannot be read."))
        case DatabaseError():
            _log.warning("The API cannot reach the database: %r", error)
            return NoDatabase(error)
    return None


def _error(words: str, status: int, **headers: str) -> HttpResponse:
    if status == Unidentified.status:
        headers["WWW-Authenticate"] = "Bearer"
    return JsonResponse({"error": words}, status=status, headers=headers)
