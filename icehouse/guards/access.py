"""How a route says that it is open to those whom an invited site has not admitted."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.http import HttpRequest
from django.http.response import HttpResponseBase

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


def ungated(view: _View) -> _View:
    """For a view that shows nothing of the site's people, or that has a secret of its own."""
    return ungated_if(lambda request, **parts: True)(view)


def ungated_if(test: Callable[..., object]) -> Callable[[_View], _View]:
    """For some requests only. `test` takes what the view does."""

    def mark(view: _View) -> _View:
        view.is_ungated = test  # type: ignore[attr-defined]
        return view

    return mark


def is_posted(request: HttpRequest) -> bool:
    return request.method == "POST"


def is_ungated(view: object, request: HttpRequest, parts: Mapping[str, Any]) -> bool:
    test = getattr(view, "is_ungated", None)
    return bool(test and test(request, **parts))
