"""Which announcements a browser has put away. A cookie holds their keys, so a stranger can too."""

from collections.abc import Sequence

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from icehouse.announcements.models import LONGEST_BANNER, Announcement

COOKIE = "icehouse_dismissed"


def dismissed(request: HttpRequest) -> list[str]:
    return request.COOKIES.get(COOKIE, "").split(".")


def remember(response: HttpResponse, announcements: Sequence[Announcement]) -> None:
    if announcements:
        response.set_cookie(
            COOKIE,
            ".".join(each.key for each in announcements),
            # Not their own end, which the admin can put off.
            max_age=LONGEST_BANNER,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,  # A page reconnects when a cookie that it can read changes.
            samesite="Lax",
        )
