"""`{% load rules %}`: the parts of a rules page. Its context holds the `game`."""

from itertools import takewhile

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Position, records
from icehouse.board import scene_after
from icehouse.study.presenters.pictures import picture

register = template.Library()


@register.simple_block_tag(takes_context=True)
def figure(
    context: template.Context,
    content: str,
    moves: str,
    then: str = "",
    only: str = "",
    **options: str,
) -> SafeString:
    """A captioned diagram of the position after `moves`, and of what the moves `then` do to it.

    `only` names the kinds of event to draw, where the others would distract. The diagram then
    starts at the first of them. Any other keywords are the game's options.
    """
    before = records.follow(Position.start(context["game"], None, **options), moves).position
    events = [event for turn in records.follow(before, then).turns for event in turn.events]
    drawn = [event for event in events if not only or event.kind in only.split()]
    if then and not drawn:
        raise ValueError(f"“{then}” leaves nothing to draw")
    earlier = takewhile(lambda event: event not in drawn, events)
    drawing = picture(scene_after(before.scene(), list(earlier)), drawn)
    return format_html(
        '<figure class="figure">{}<figcaption>{}</figcaption></figure>', drawing, content
    )


@register.simple_tag
def ruling() -> SafeString:
    """Marks a point that the published rules leave open."""
    return format_html('<span class="badge badge--warning">{}</span>', _("Ruling"))
