"""The about and privacy pages, which say what is true of this site as it is configured."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from icehouse.admissions import members_invites
from icehouse.guards.access import ungated
from icehouse.lib.database import backs_itself_up
from icehouse.lib.site_address import site_url
from icehouse.notices.lifecycle import KEPT_FOR

_DAY = 24 * 60 * 60


@ungated
@require_safe
@never_cache
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "pages/about.html", _facts())


@ungated
@require_safe
@never_cache
def privacy(request: HttpRequest) -> HttpResponse:
    site = urlsplit(site_url(request))
    facts = _facts() | {
        "has_mail": settings.MAIL_IS_ON,
        # Browsers offer push nowhere else.
        "has_push": site.scheme == "https" or site.hostname in ("localhost", "127.0.0.1", "::1"),
        "is_encrypted": site.scheme == "https",
        "has_proxy": bool(settings.PROXIES),
        "has_access_log": settings.ACCESS_LOG,
        "has_metrics": bool(settings.METRICS_TOKEN),
        "has_backups": backs_itself_up(),
        "backup_days": settings.BACKUP_DAYS,
        "backup_weeks": settings.BACKUP_WEEKS,
        "lingering_weeks": settings.BACKUP_WEEKS + 1,
        "cookie_days": settings.SESSION_COOKIE_AGE // _DAY,
        "notice_days": KEPT_FOR.days,
    }
    return render(request, "pages/privacy.html", facts)


def _facts() -> dict[str, Any]:
    return {
        "owner": settings.OWNER,
        "contact": settings.CONTACT.removeprefix("mailto:"),
        "members_admit": settings.IS_INVITED and members_invites.do_admit(),
        "chat": settings.CHAT,
    }
