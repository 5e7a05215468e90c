"""What the pages of clubs and of events have in common."""

import re
from typing import Any

from django.http import HttpRequest

from icehouse.clubs.models import Club, Event
from icehouse.lib.qr import qr_svg
from icehouse.lib.site_address import is_local_only, site_url

_NUMBER = re.compile(r"[0-9]{1,9}")


def action_of(request: HttpRequest) -> list[int | str]:
    """A button posts its `action`, such as `correct:12:draw`."""
    parts = request.POST.get("action", "").split(":", 3)
    return [int(part) if _NUMBER.fullmatch(part) else part for part in parts]


def invite_to(request: HttpRequest, invited_to: Club | Event) -> dict[str, Any]:
    url = site_url(request) + invited_to.invite_path
    return {"url": url, "qr": qr_svg(url), "is_local_only": is_local_only(url)}
