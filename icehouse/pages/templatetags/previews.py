"""`{% load previews %}`: the tags from which a chat app makes a link's preview."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import RequestContext
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from icehouse.clubs.models import Event
from icehouse.clubs.presenters.season import name_for
from icehouse.clubs.presenters.summary import event_status, event_terms
from icehouse.clubs.selectors import Role
from icehouse.lib.site_address import site_url
from icehouse.pages.exhibits import find_exhibit
from icehouse.pages.previews.addresses import picture_address, with_query
from icehouse.pages.previews.pictures import SIZE
from icehouse.pages.previews.privacy import is_private
from icehouse.puzzles.puzzle import Puzzle
from icehouse.puzzles.solving import address
from icehouse.tables.models import Table

register = template.Library()
_preview = register.inclusion_tag("pages/preview.html", takes_context=True)


@_preview
def site_preview(context: RequestContext, description: str) -> dict[str, Any]:
    return _tags(context, settings.SITE_NAME, description, reverse("pages:site_picture"), page="/")


@_preview
def table_preview(
    context: RequestContext, table: Table, title: str, description: str, embeds: bool = False
) -> dict[str, Any]:
    if is_private(table):
        return {}
    picture = with_query(reverse("pages:picture", args=[table.id]), v=table.turn)
    page = table.get_absolute_url() if embeds else ""
    return _tags(context, title, description, picture, page=page, embeds=embeds)


@_preview
def move_preview(context: RequestContext, game_id: str, ply: int, facing: int) -> dict[str, Any]:
    """For a move of the main line of a table, an imported game or a study."""
    exhibit = find_exhibit(game_id)
    if is_private(exhibit.source.table):
        return {}
    ply = min(ply, exhibit.last)
    where = _("Move %(number)d of %(total)d") % {"number": ply, "total": exhibit.last}
    said = exhibit.moment(ply).comment or exhibit.status(ply)
    description = f"{where} · {said}" if ply else said
    picture, page = picture_address(exhibit, ply, facing), exhibit.url(ply, facing)
    return _tags(context, exhibit.title, description, picture, page=page, embeds=True)


@_preview
def puzzle_preview(
    context: RequestContext, puzzle: Puzzle, colour: str, goal: str
) -> dict[str, Any]:
    title = _("%(game)s puzzle") % {"game": puzzle.game.title}
    task = render_to_string("puzzles/goal.html", {"puzzle": puzzle, "colour": colour, "goal": goal})
    picture = reverse("pages:puzzle_picture", args=[puzzle.game.key, puzzle.id])
    return _tags(context, title, SafeString(task.strip()), picture, page=address(puzzle))


@_preview
def event_preview(context: RequestContext, event: Event) -> dict[str, Any]:
    """It says what an outsider may read, whoever has the page open."""
    if not event.club.is_public:
        return {}
    description = " · ".join([*event_terms(event), event_status(event)])
    picture = with_query(reverse("pages:event_picture", args=[event.id]), v=event.round)
    return _tags(context, name_for(Role.OUTSIDER, event), description, picture)


def _tags(
    context: RequestContext,
    title: str,
    description: str,
    picture: str,
    *,
    page: str = "",
    embeds: bool = False,
) -> dict[str, Any]:
    """Apps lead to `page` in place of the link that was pasted, so an invite must have none."""
    if settings.IS_INVITED:
        return {}
    site = site_url(context.request)
    query = urlencode({"url": site + page, "format": "json"})
    return {
        "site_name": settings.SITE_NAME,
        "title": title,
        "description": description,
        "picture": site + picture,
        "size": SIZE,
        "page": page and site + page,
        "oembed": f"{site}{reverse('pages:oembed')}?{query}" if embeds else "",
    }
