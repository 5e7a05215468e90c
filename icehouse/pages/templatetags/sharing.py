"""`{% load sharing %}`: the ways to take a game elsewhere."""

from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse

from icehouse.lib.site_address import site_url
from icehouse.pages.embeds.presenters import embed_code
from icehouse.pages.exhibits import find_exhibit
from icehouse.pages.previews.addresses import picture_address, with_query

register = template.Library()


@register.inclusion_tag("study/parts/share.html", takes_context=True)
def share(context: RequestContext, game_id: str, ply: int, facing: int) -> dict[str, Any]:
    """For a move of the main line of a table, an imported game or a study."""
    exhibit, site = find_exhibit(game_id), site_url(context.request)
    ply = min(ply, exhibit.last)
    code = embed_code(exhibit, site, ply if ply < exhibit.last else None, facing)
    return {
        "link": site + exhibit.url(ply, facing),
        "file_name": f"{exhibit.source.record.start.game.key}-{game_id}",
        "ply": ply,
        "record": reverse("study:record", args=[game_id]),
        "picture": picture_address(exhibit, ply, facing),
        "animation": with_query(reverse("pages:animation", args=[game_id]), facing=facing),
        # An embed knows nobody, so an invited site admits nobody to it.
        "embed_code": "" if settings.IS_INVITED else code,
    }
