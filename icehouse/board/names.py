"""Players named in a page, each with the emblem of their seat."""

from collections.abc import Callable
from html import escape

from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.phrases import Phrase, Who
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import colour_name


def chip(seat: int, name: str = "") -> SafeString:
    """A player's name beside their seat's emblem."""
    colour = colour_name(seat)
    aside = format_html('<span class="visually-hidden"> ({})</span>', colour) if name else ""
    return format_html(
        '<span class="chip">{}<bdi>{}</bdi>{}</span>', emblem(seat), name or colour, aside
    )


def tell(phrase: Phrase, names: Callable[[int], str] | None = None) -> SafeString:
    """A phrase as HTML. Seats go by their colours, unless `names` says otherwise."""

    def mention(seat: int) -> str:
        name = escape((names or colour_name)(seat))
        return f'<span class="mention">{emblem(seat)}<bdi>{name}</bdi></span>'

    parts = phrase.parts(translation)
    return SafeString(
        "".join(mention(part.seat) if isinstance(part, Who) else escape(part) for part in parts)
    )
