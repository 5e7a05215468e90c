"""The home page, and what browsers, crawlers and chat apps ask of a site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from icehouse.accounts import links
from icehouse.lobby.cards import cards
from icehouse.lobby.selectors import games_going
from icehouse.pages.game_cards import game_cards
from icehouse.pages.previews.pictures import PAPER
from icehouse.people.guests import visitor
from icehouse.study.ladder import next_rungs

_DAY = 24 * 60 * 60
_DUE_SHOWN = 3
# Tables, invites, replays and studies stay open to robots, because chat apps obey this file when
# they draw a preview. Those pages say "noindex" themselves.
_ROBOTS = """\
User-agent: *
Disallow: /admin/
Disallow: /analysis/
Disallow: /api/
Disallow: /replay/*.gif
Disallow: /replay/*.ice
"""


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    person = visitor(request)
    due = games_going(person).due if person else []
    drawn = cards(due[:_DUE_SHOWN], request.user.pk)
    rungs = next_rungs(request.user.pk)
    context = {
        "game_cards": [(card, rungs[card.key]) for card in game_cards()],
        "is_new": not (due or (person and person.results.exists())),
        "due_count": len(due),
        "due": [drawn[key] for key in due[:_DUE_SHOWN]],
    }
    return render(request, "pages/home.html", context)


@require_safe
@never_cache
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to add the site to its home screen."""
    icons = [(192, "any"), (512, "any"), (512, "maskable")]
    description = {
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "id": reverse("pages:home"),
        "scope": reverse("pages:home"),
        "start_url": links.start_of_app(request),
        "display": "standalone",
        "background_color": PAPER,
        "theme_color": PAPER,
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
