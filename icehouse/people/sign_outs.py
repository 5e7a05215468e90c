"""Why a browser was signed out by something that was done elsewhere.

Its session stays stored, and its person then shows why. A revoked session cannot stay, so it
leaves a marker.
"""

import hashlib
from collections.abc import Iterable, Mapping
from enum import StrEnum

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare

from icehouse.people.cookies import session_keys
from icehouse.people.models import Person


class Reason(StrEnum):
    MERGED = "merged"
    DELETED = "deleted"
    NEW_PASSWORD = "new-password"
    #: A guest got their games back by mail.
    RECOVERED = "recovered"
    REVOKED = "revoked"


def reason_for(session: SessionBase, cookies: Mapping[str, str]) -> Reason | None:
    """For a browser that is nobody. There is none if it signed itself out, or never was anybody."""
    if person := holder(session):
        if not person.is_active:
            return Reason.MERGED if person.heir and person.heir.is_active else Reason.DELETED
        if is_outdated(session, person):
            return Reason.RECOVERED if person.is_guest else Reason.NEW_PASSWORD
    elif (keys := session_keys(cookies)) and markers(keys).exists():
        return Reason.REVOKED
    return None


def holder(session: SessionBase) -> Person | None:
    """Whose a session is, or was."""
    person_id = session.get(SESSION_KEY)
    return Person.objects.filter(pk=person_id).first() if person_id else None


def is_outdated(session: SessionBase, person: Person) -> bool:
    hashes = [person.get_session_auth_hash(), *person.get_session_auth_fallback_hash()]
    own = session.get(HASH_SESSION_KEY, "")
    return not any(constant_time_compare(own, each) for each in hashes)


def revoke(sessions: QuerySet[Session]) -> None:
    empty = SessionStore().encode({})
    left = [Session(_marker(each.pk), empty, each.expire_date) for each in sessions]
    Session.objects.bulk_create(left, ignore_conflicts=True)
    sessions.delete()


def markers(keys: Iterable[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=[_marker(key) for key in keys])


def _marker(key: str) -> str:
    """Longer than a session's key, so that no cookie can name it."""
    return hashlib.sha256(key.encode()).hexdigest()[:40]
