"""Players named in a page, each with the emblem of their seat."""

from collections.abc import Callable
from html import escape

from django.utils.safestring import SafeString

from games.phrases import Phrase, Who
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import colour_name, parts


def chip(seat: int, name: str = "") -> SafeString:
    """A player's name beside their seat's emblem."""
    colour = escape(colour_name(seat))
    aside = f'<span class="visually-hidden"> ({colour})</span>' if name else ""
    shown = escape(name) if name else colour
    return SafeString(f'<span class="chip">{emblem(seat)}<bdi>{shown}</bdi>{aside}</span>')


def tell(phrase: Phrase, names: Callable[[int], str] | None = None) -> SafeString:
    """A phrase as HTML. Seats go by their colours, unless `names` says otherwise."""

    def mention(seat: int) -> str:
        name = escape((names or colour_name)(seat))
        return f'<span class="mention">{emblem(seat)}<bdi>{name}</bdi></span>'

    told = [mention(part.seat) if isinstance(part, Who) else escape(part) for part in parts(phrase)]
    return SafeString("".join(told))
