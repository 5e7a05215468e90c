"""Small templates, rendered once for each distinct context."""

from collections.abc import Hashable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language


def render_part(name: str, /, **context: Hashable) -> SafeString:
    """Most parts of a table look the same from move to move, and a template is slow to render."""
    return _render(name, get_language(), *context.items())


@lru_cache(maxsize=1024)
def _render(name: str, language: str, *context: tuple[str, Hashable]) -> SafeString:
    return mark_safe(render_to_string(f"tables/parts/{name}.html", dict(context)).strip())
