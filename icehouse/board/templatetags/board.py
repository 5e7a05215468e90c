"""`{% load board %}`: the board, and the small drawings that go with it."""

from django import template
from django.utils.safestring import SafeString

from icehouse.board import BoardView, chip, diagram, draw_piece, tell
from icehouse.board.drawings import emblem, icon

__all__ = ["chip", "register"]

register = template.Library()

register.simple_tag(chip)
register.simple_tag(diagram)
register.simple_tag(emblem)
register.simple_tag(icon)
register.simple_tag(tell)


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
