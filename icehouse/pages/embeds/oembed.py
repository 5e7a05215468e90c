"""oEmbed (oembed.com), by which a blog turns a pasted link into an embed. It fetches nothing."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.lib.refusals import Missing, Refusal, Unidentified
from icehouse.lib.site_address import site_url
from icehouse.pages.embeds.presenters import HEIGHT, WIDTH, embed_code
from icehouse.pages.exhibits import Exhibit, find_exhibit
from icehouse.pages.previews.addresses import picture_address
from icehouse.pages.previews.pictures import SIZE
from icehouse.pages.previews.privacy import is_private
from icehouse.study.queries import read_facing, whole_number

#: The pages that can be embedded, and which part of each one's address is its id.
_PAGES = {
    "tables:table": "table_id",
    "study:game": "source_id",
    "study:replay": "source_id",
    "study:review": "source_id",
    "pages:embed": "source_id",
}


class _NoSuchFormat(Refusal):
    status = 501


@require_safe
@never_cache
def oembed(request: HttpRequest) -> HttpResponse:
    try:
        response = JsonResponse(_description(request))
    except Refusal as refusal:
        answer = {"error": str(refusal), "code": refusal.status}
        response = JsonResponse(answer, status=refusal.status)
    response["Access-Control-Allow-Origin"] = "*"
    return response


def _description(request: HttpRequest) -> dict[str, object]:
    if request.GET.get("format", "json") != "json":
        raise _NoSuchFormat(_("The only format is “json”."))
    exhibit, ply, facing = _named(request)
    if is_private(exhibit.source.table):
        raise Unidentified(_("A private club’s games have no preview."))
    widest = whole_number(request.GET, "maxwidth", 0) or SIZE[0]
    tallest = whole_number(request.GET, "maxheight", 0) or SIZE[1]
    width = min(WIDTH, widest)
    height = min(HEIGHT - WIDTH + width, tallest)
    site = site_url(request)
    description: dict[str, object] = {
        "version": "1.0",
        "type": "rich",
        "title": exhibit.title,
        "provider_name": settings.SITE_NAME,
        "provider_url": f"{site}/",
        "html": embed_code(exhibit, site, ply, facing, (width, height)),
        "width": width,
        "height": height,
    }
    if widest >= SIZE[0] and tallest >= SIZE[1]:  # The bounds hold for a thumbnail too.
        picture = picture_address(exhibit, exhibit.last if ply is None else ply, facing)
        description |= {
            "thumbnail_url": site + picture,
            "thumbnail_width": SIZE[0],
            "thumbnail_height": SIZE[1],
        }
    return description


def _named(request: HttpRequest) -> tuple[Exhibit, int | None, int]:
    """The game, the move and the angle that `url` names. The latest move is `None`."""
    unknown = Missing(_("“url” must be the address of a table, a replay or a study on this site."))
    try:
        url = urlsplit(request.GET.get("url", "").strip())
        page = resolve(url.path.rstrip("/"))
    except (ValueError, Resolver404):
        raise unknown from None
    hosts = (request.get_host().lower(), urlsplit(site_url(request)).netloc)
    if url.netloc.lower() not in hosts or page.view_name not in _PAGES:
        raise unknown
    exhibit, query = find_exhibit(page.kwargs[_PAGES[page.view_name]]), QueryDict(url.query)
    ply = page.kwargs.get("ply", whole_number(query, "ply", exhibit.last))
    return exhibit, ply if ply < exhibit.last else None, read_facing(query)
