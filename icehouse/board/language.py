"""The key that keeps each language's cached drawings apart."""

from django.utils.translation import get_language


def active_language() -> str:
    """Look this up once and pass it on: the look-up costs more than a cached drawing does."""
    return get_language() or ""
