"""How a route says that it is open to those whom an invited site has not admitted."""

from collections.abc import Callable
from typing import TypeVar

from django.http.response import HttpResponseBase

_View = TypeVar("_View", bound=Callable[..., HttpResponseBase])


def ungated(view: _View) -> _View:
    """For a view that shows nothing of the site's people, or that has a secret of its own."""
    view.is_ungated = True  # type: ignore[attr-defined]
    return view
