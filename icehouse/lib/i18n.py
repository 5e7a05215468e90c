"""The reader's language, and the rules' phrases in it."""

from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

from games.phrases import Phrase, Who, colour


def words(phrase: Phrase, names: Callable[[int], str] | None = None) -> str:
    """A phrase as plain text. Seats go by their colours, unless `names` says otherwise."""
    name = names or colour_name
    return "".join([name(part.seat) if isinstance(part, Who) else part for part in parts(phrase)])


def parts(phrase: Phrase) -> tuple[str | Who, ...]:
    """A phrase in the active language, with its seats left in."""
    return _parts(phrase, translation.get_language())


@lru_cache(maxsize=4096)
def _parts(phrase: Phrase, language: str) -> tuple[str | Who, ...]:
    """Without names, it serves every table at which the same thing happens."""
    found: list[str | Who] = []
    for part in phrase.parts(translation):
        if isinstance(part, str) and found and isinstance(found[-1], str):
            found[-1] += part
        else:
            found.append(part)
    return tuple(found)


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
