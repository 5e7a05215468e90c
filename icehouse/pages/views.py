"""The home page, and what browsers, crawlers and chat apps ask of a site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from icehouse.hosting.addresses import site_url
from icehouse.pages.shelf import shelf

_DAY = 24 * 60 * 60
_PAPER = "#f6f0e6"
# Tables and invites stay open to robots, because chat apps obey this file when they draw a
# preview. Those pages say "noindex" themselves.
_ROBOTS = """\
User-agent: *
Disallow: /admin/
Disallow: /analysis/
Disallow: /api/
Disallow: /lobby?
Disallow: /replay/
Disallow: /review/
"""


@require_safe
@cache_control(private=True, no_cache=True)
def home(request: HttpRequest) -> HttpResponse:
    context = {"shelf": shelf(), "site_url": site_url(request)}
    return render(request, "pages/home.html", context)


@require_safe
@cache_control(max_age=_DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to add the site to its home screen."""
    icons = [(192, "any"), (512, "any"), (512, "maskable")]
    description = {
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "start_url": reverse("pages:home"),
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {
                "src": static(f"img/icon-{side}.png"),
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for side, purpose in icons
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=_DAY)
def robots(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_ROBOTS, content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this on pages that name no icon."""
    return redirect(static("img/icon-192.png"))
