"""Places in a page that packages above it fill: `{% slot "home" %}`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.safestring import SafeString

#: Takes the request and the slot's keywords, and returns rendered HTML or nothing.
Filler = Callable[..., str]

register = template.Library()
_fillers: defaultdict[str, list[Filler]] = defaultdict(list)


def fill(name: str, filler: Filler) -> None:
    """Call it as Django starts. Fillers show in the order of `INSTALLED_APPS`."""
    _fillers[name].append(filler)


def render_slot(name: str, request: HttpRequest, **about: Any) -> SafeString:
    return SafeString("".join(filler(request, **about) for filler in _fillers.get(name, ())))


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **about: Any) -> str:
    """An error page may be drawn without knowing who asks, and its slots then stay empty."""
    request = context.get("request")
    return render_slot(name, request, **about) if request and hasattr(request, "user") else ""
