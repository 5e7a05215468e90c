"""`{% load previews %}`: the tags from which a chat app makes a link's preview."""

from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template import RequestContext
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from icehouse.clubs.models import Event
from icehouse.clubs.presenters.season import name_for
from icehouse.clubs.presenters.summary import event_status, event_terms
from icehouse.clubs.selectors import Role
from icehouse.lib.site_address import site_url
from icehouse.pages.exhibits import is_on_main_line, public_view, strangers_visit, title_of
from icehouse.pages.previews.addresses import picture_address, with_query
from icehouse.pages.previews.pictures import SIZE
from icehouse.pages.previews.privacy import is_private
from icehouse.puzzles.puzzle import Puzzle
from icehouse.puzzles.solving import address
from icehouse.study.presenters.turns import summary
from icehouse.study.visits import Visit
from icehouse.tables.models import Table

_LONGEST_DESCRIPTION = 200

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
def board_preview(context: RequestContext, visit: Visit) -> dict[str, Any]:
    public, page = public_view(visit), context.request.get_full_path()
    return _board(context, public, page) if public.analysis.node == visit.analysis.node else {}


@_preview
def study_preview(context: RequestContext, study_id: str) -> dict[str, Any]:
    """For a link that invites to write in it."""
    return _board(context, strangers_visit({}, source_id=study_id), page="")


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


def _board(context: RequestContext, visit: Visit, page: str) -> dict[str, Any]:
    analysis = visit.analysis
    if is_private(analysis.source.table):
        return {}
    comments = " ".join(each.text for each in analysis.tree.nodes[analysis.node].comments)
    said = comments or summary(analysis.record.turns, analysis.names(analysis.node))
    if analysis.ply:
        said = " · ".join([_("Move %(number)d") % {"number": analysis.ply}, said])
    description, picture = Truncator(said).chars(_LONGEST_DESCRIPTION), picture_address(analysis)
    embeds = bool(page) and is_on_main_line(analysis)
    return _tags(context, title_of(visit), description, picture, page=page, embeds=embeds)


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
