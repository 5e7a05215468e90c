"""Players named in a page, each with the emblem of their seat."""

from collections.abc import Callable
from functools import cache
from html import escape

from django.utils.safestring import SafeString

from games.menus import Menu
from games.phrases import Phrase, Who, say
from icehouse.board.drawings import emblem
from icehouse.lib.i18n import colour_name, parts


def chip(seat: int, name: str = "") -> SafeString:
    """A player's name beside their seat's emblem."""
    colour = escape(colour_name(seat))
    aside = f'<span class="visually-hidden"> ({colour})</span>' if name else ""
    shown = escape(name) if name else colour
    return SafeString(f'<span class="chip">{emblem(seat)}<bdi>{shown}</bdi>{aside}</span>')


def with_names(menu: Menu, names: Callable[[int], str]) -> Menu:
    """A menu whose first step, if it asks about another seat, calls that seat by its name."""

    def named(phrase: Phrase) -> Phrase:
        blanks = (
            (key, names(it.seat) if isinstance(it, Who) else it) for key, it in phrase.fillers
        )
        return phrase._replace(fillers=tuple(blanks))

    if (prompt := named(menu.prompt)) == menu.prompt:
        return menu
    return Menu(prompt, tuple(each._replace(label=named(each.label)) for each in menu.choices))


def addressed(menu: Menu, name: str) -> Menu:
    """A menu whose every prompt says who is being asked."""

    @cache
    def asking(step: Menu) -> Menu:
        choices = (c._replace(then=asking(c.then)) if c.then else c for c in step.choices)
        return Menu(say("{who}: {prompt}", who=name, prompt=step.prompt), tuple(choices))

    return asking(menu)


def tell(phrase: Phrase, names: Callable[[int], str] | None = None) -> SafeString:
    """A phrase as HTML. Seats go by their colours, unless `names` says otherwise."""

    def mention(seat: int) -> str:
        name = escape((names or colour_name)(seat))
        return f'<span class="mention">{emblem(seat)}<bdi>{name}</bdi></span>'

    told = [mention(part.seat) if isinstance(part, Who) else escape(part) for part in parts(phrase)]
    return SafeString("".join(told))
