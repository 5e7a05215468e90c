"""Moves a database to another secret key.

Links that are already out rest on SECRET_KEY_FALLBACKS. Sessions cannot: Django would give each a
new id at its next request, which ends its push subscription, and which a socket cannot hand to
the browser. So they are signed afresh here.
"""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import transaction

from icehouse.hosting import keys
from icehouse.notices.models import Address, Subscription
from icehouse.people.models import Person
from icehouse.people.sessions import PROVED

_SAME_SIGN_IN_SECONDS = 60

_Data = dict[str, Any]


@transaction.atomic
def change(old: str, new: str, *, honour_old: bool) -> None:
    """Everyone stays signed in. Unless `honour_old`, no link of any former key counts again."""
    keys.store(new, [old, *keys.former_keys(old)] if honour_old else [])
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = new, [old]
    for person, sessions in _sessions_by_person():
        [valid_hash] = person.get_session_auth_fallback_hash()
        _sign_again(person, sessions, valid_hash)


@transaction.atomic
def recover(new: str) -> None:
    """With the old key lost: guests stay signed in, and accounts have their passwords."""
    keys.store(new, [])
    settings.SECRET_KEY = new
    for person, sessions in _sessions_by_person():
        _sign_again(person, sessions, _guests_hash(person, sessions) if person.is_guest else None)


def _guests_hash(guest: Person, sessions: dict[str, _Data]) -> str | None:
    """The hash of the latest sign-in, since getting back in by mail shuts the earlier ones out."""
    latest = max(sessions.values(), key=lambda data: data.get(PROVED, 0))
    began = latest.get(PROVED, guest.date_joined.timestamp())
    last_login = (guest.last_login or guest.date_joined).timestamp()
    is_outdated = last_login - began > _SAME_SIGN_IN_SECONDS
    if is_outdated and Address.objects.filter(person=guest, is_verified=True).exists():
        return None  # The sign-in that is gone may have been by mail, which still lets them in.
    return latest.get(HASH_SESSION_KEY)


def _sign_again(person: Person, sessions: dict[str, _Data], valid_hash: str | None) -> None:
    """Only a session with the password's `valid_hash` is still signed in."""
    fresh = person.get_session_auth_hash()
    for session_key, data in sessions.items():
        stored = Session.objects.filter(pk=session_key)
        if valid_hash and data.get(HASH_SESSION_KEY) == valid_hash:
            stored.update(session_data=SessionStore().encode(data | {HASH_SESSION_KEY: fresh}))
        else:
            stored.delete()
    if valid_hash:
        Subscription.objects.filter(person=person, auth_hash=valid_hash).update(auth_hash=fresh)


def _sessions_by_person() -> Iterator[tuple[Person, dict[str, _Data]]]:
    """A session that is nobody's has no hash to judge, and is signed afresh on the way."""
    found: dict[str, dict[str, _Data]] = {}
    for session_key, signed in Session.objects.values_list("pk", "session_data"):
        data = _unverified(signed)
        if SESSION_KEY in data:
            found.setdefault(data[SESSION_KEY], {})[session_key] = data
        else:
            Session.objects.filter(pk=session_key).update(session_data=SessionStore().encode(data))
    for person in Person.objects.iterator():
        if sessions := found.get(str(person.pk)):
            yield person, sessions


def _unverified(signed: str) -> _Data:
    """Django has no way to read what it signed without the key. Only the site writes these."""
    payload = signed.partition(":")[0]
    try:
        data = signing.b64_decode(payload.removeprefix(".").encode())
        return dict(json.loads(zlib.decompress(data) if payload.startswith(".") else data))
    except (ValueError, zlib.error):
        return {}
