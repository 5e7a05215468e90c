"""The cookies that name a browser's session.

Cookies ignore ports, so each site has names of its own, and leaves those of its neighbours alone.
Answers arrive in any order, so a sign-in is kept in a second cookie that nothing else writes.
"""

import re
from collections.abc import Mapping

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

# How the names begin on any site, and all of the name in the first release.
_FAMILY = "icehouse_session"
_KEY = re.compile(r"[a-z0-9]{32}")


def sign_in_cookie() -> str:
    return f"{settings.SESSION_COOKIE_NAME}_in"


def session_keys(cookies: Mapping[str, str]) -> list[str]:
    """The keys that may be this site's, best first. One under another name predates a move."""
    names = [sign_in_cookie(), settings.SESSION_COOKIE_NAME]
    others = [name for name in cookies if name.startswith(_FAMILY)]
    names += sorted(others, key=lambda name: not name.endswith("_in"))
    values = dict.fromkeys(cookies.get(name, "") for name in names)
    return [key for key in values if _KEY.fullmatch(key)]


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    """The best session that this site still has. It asks the database only if there is a choice."""
    keys = session_keys(cookies)
    if len(keys) > 1:
        stored = set(Session.objects.filter(pk__in=keys).values_list("pk", flat=True))
        keys = [key for key in keys if key in stored]
    return SessionStore(keys[0] if keys else None)
