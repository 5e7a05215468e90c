"""`{% load board %}`: the board, and the small drawings that go with it."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from icehouse.board import BoardView, diagram, draw_piece
from icehouse.board.drawings import emblem, icon
from icehouse.lib.i18n import colour_name

register = template.Library()

register.simple_tag(diagram)
register.simple_tag(emblem)
register.simple_tag(icon)


@register.simple_tag
def board(view: BoardView) -> SafeString:
    return view.board()


@register.simple_tag
def stash(view: BoardView, seat: int) -> SafeString:
    return view.stash(seat)


@register.simple_tag
def prompt(view: BoardView) -> SafeString:
    return view.prompt()


register.simple_tag(draw_piece, name="piece")


@register.simple_tag
def chip(seat: int, name: str = "") -> SafeString:
    """A player's name beside their seat's emblem."""
    colour = colour_name(seat)
    aside = format_html('<span class="visually-hidden"> ({})</span>', colour) if name else ""
    return format_html(
        '<span class="chip">{}<bdi>{}</bdi>{}</span>', emblem(seat), name or colour, aside
    )
