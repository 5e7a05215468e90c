"""What sessions hold of them. Their own stay, so that each browser can say why it is signed out."""

import time
from collections.abc import Collection
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from icehouse.cases.erasing import LAST_REASON
from icehouse.cases.models import Case

_AT_ONCE = 200
_PAUSE_SECONDS = 0.01


def erase(selves: Collection[int]) -> None:
    """A session does not say whose it is until it is read, so this reads them all."""
    ids, after = set(map(str, selves)), ""
    cases = set(Case.objects.filter(person__in=selves).values_list("pk", flat=True))
    stored = Session.objects.order_by("pk").values_list("pk", "session_data")
    while some := list(stored.filter(pk__gt=after)[:_AT_ONCE]):
        for key, encoded in some:
            kept = held = _read(encoded)
            if held.get(SESSION_KEY) in ids:
                kept = {SESSION_KEY: held[SESSION_KEY]}
            elif held.get(LAST_REASON, [None])[0] in cases:
                kept = {name: value for name, value in held.items() if name != LAST_REASON}
            if kept != held:
                as_read = Session.objects.filter(pk=key, session_data=encoded)
                as_read.update(session_data=SessionStore().encode(kept))
        after = some[-1][0]
        time.sleep(_PAUSE_SECONDS)


def _read(encoded: str) -> dict[str, Any]:
    """Django's `decode` would log a warning for each one that a former key signed."""
    try:
        return dict(signing.loads(encoded, salt=SessionStore().key_salt))
    except signing.BadSignature:
        return {}
