"""Tells a visitor what a form did."""

from django.contrib import messages
from django.http import HttpRequest


def confirm(request: HttpRequest, words: str) -> None:
    """Say on the next page what was done, in place of any message that was left unread."""
    list(messages.get_messages(request))
    messages.success(request, words)
