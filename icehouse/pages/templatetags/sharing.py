"""`{% load sharing %}`: the ways to take a board elsewhere."""

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse

from icehouse.lib.site_address import site_url
from icehouse.pages.embeds.presenters import embed_code
from icehouse.pages.exhibits import public_view, title_of
from icehouse.pages.previews.addresses import picture_address, saving, with_query
from icehouse.study.visits import Visit

register = template.Library()


@register.simple_tag(takes_context=True)
def ways_to_share(context: RequestContext, visit: Visit) -> dict[str, str]:
    """A picture is of the node in view. An animation and an embed are of the main line."""
    public = public_view(visit)
    analysis, ways = public.analysis, {}
    shared_id, facing = analysis.study_id or analysis.source.id, analysis.facing % 360
    if analysis.node == visit.analysis.node:
        ways["picture"] = saving(picture_address(analysis))
    if shared_id:
        path = reverse("pages:animation", args=[shared_id])
        ways["animation"] = saving(with_query(path, facing=facing))
    if shared_id and not settings.IS_INVITED:  # An embed knows nobody, so none would be admitted.
        ways["embed_code"] = embed_code(analysis, title_of(public), site_url(context.request))
    return ways
