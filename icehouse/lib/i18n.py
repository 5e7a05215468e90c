"""The reader's language, and the rules' phrases in it."""

from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from games.phrases import Phrase, colour


def words(phrase: Phrase) -> str:
    """A phrase as plain text in the active language. Seats go by their colours."""
    return _words(phrase, translation.get_language())


@lru_cache(maxsize=2048)
def _words(phrase: Phrase, language: str) -> str:
    return phrase.render(translation)


def colour_name(seat: int) -> str:
    """What a seat is called in the active language."""
    return words(colour(seat))


def preferred_language(accepted: str, chosen: str = "") -> str:
    """Django's choice from an Accept-Language header and a cookie, where there is no request."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted
    if chosen:
        request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = chosen
    return translation.get_language_from_request(request)
