"""What the pages of clubs and of events have in common."""

import re

from django.http import HttpRequest

_NUMBER = re.compile(r"[0-9]{1,9}")


def action_of(request: HttpRequest) -> list[int | str]:
    """A button posts its `action`, such as `correct:12:draw`."""
    parts = request.POST.get("action", "").split(":", 3)
    return [int(part) if _NUMBER.fullmatch(part) else part for part in parts]
