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
from icehouse.pages.exhibits import strangers_visit, title_of
from icehouse.pages.previews.addresses import picture_address
from icehouse.pages.previews.pictures import SIZE
from icehouse.pages.previews.privacy import is_private
from icehouse.study.queries import whole_number
from icehouse.study.visits import Visit

_PAGES = (
    "tables:table",
    "pages:embed",
    "study:game",
    "study:replay",
    "study:review",
    "study:study",
)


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
    visit = _named(request)
    analysis, title = visit.analysis, title_of(visit)
    if is_private(analysis.source.table):
        raise Unidentified(_("A private club’s games have no preview."))
    widest = whole_number(request.GET, "maxwidth", 0) or SIZE[0]
    tallest = whole_number(request.GET, "maxheight", 0) or SIZE[1]
    width = min(WIDTH, widest)
    height = min(HEIGHT - WIDTH + width, tallest)
    site = site_url(request)
    description: dict[str, object] = {
        "version": "1.0",
        "type": "rich",
        "title": title,
        "provider_name": settings.SITE_NAME,
        "provider_url": f"{site}/",
        "html": embed_code(analysis, title, site, (width, height)),
        "width": width,
        "height": height,
    }
    if widest >= SIZE[0] and tallest >= SIZE[1]:  # The bounds hold for a thumbnail too.
        description |= {
            "thumbnail_url": site + picture_address(analysis),
            "thumbnail_width": SIZE[0],
            "thumbnail_height": SIZE[1],
        }
    return description


def _named(request: HttpRequest) -> Visit:
    """The board that `url` shows."""
    unknown = Missing(_("“url” must be the address of a table, a replay or a study on this site."))
    try:
        url = urlsplit(request.GET.get("url", "").strip())
        page = resolve(url.path.rstrip("/"))
    except (ValueError, Resolver404):
        raise unknown from None
    hosts = (request.get_host().lower(), urlsplit(site_url(request)).netloc)
    if url.netloc.lower() not in hosts or page.view_name not in _PAGES:
        raise unknown
    source_id = page.kwargs.get("source_id") or page.kwargs["table_id"]
    return strangers_visit(QueryDict(url.query), source_id=source_id, ply=page.kwargs.get("ply"))
