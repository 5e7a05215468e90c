"""What the pages of clubs and of events have in common."""

from typing import Any

from django.conf import settings
from django.template.loader import render_to_string

from icehouse.clubs.models import Club, Event
from icehouse.lib.qr import qr_svg


def regions(page: str, names: list[str], context: dict[str, Any]) -> dict[str, Any]:
    return {name: render_to_string(f"clubs/{page}/{name}.html", context) for name in names}


def title(named: Club | Event) -> str:
    return f"{named.name} · {settings.SITE_NAME}"


def invite_to(invited_to: Club | Event, site_url: str) -> dict[str, Any]:
    url = site_url + invited_to.invite_path
    return {"url": url, "qr": qr_svg(url)}
