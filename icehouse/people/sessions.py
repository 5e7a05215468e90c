"""Who is behind a socket. A socket outlives a sign-out, so the question is asked again."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone

from icehouse.lib import rows
from icehouse.people.models import Person


class SignIn(NamedTuple):
    """A person, and the session and password hash by which a socket knew them."""

    person_id: int
    session_key: str
    password: str

    def holds(self) -> bool:
        """The quick check, made on each command: whether the session is still there."""
        sessions = rows.fetch(Session, "session_key", self.session_key)
        return any(session.expire_date > timezone.now() for session in sessions)


def lapsed(sign_ins: Collection[SignIn]) -> set[SignIn]:
    """The full check: those signed out, deleted, or whose password has since changed."""
    keys = [sign_in.session_key for sign_in in sign_ins]
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = set(live.values_list("pk", flat=True))
    people = Person.objects.filter(pk__in={s.person_id for s in sign_ins}, is_active=True)
    passwords = dict(people.values_list("pk", "password"))
    return {
        sign_in
        for sign_in in sign_ins
        if sign_in.session_key not in sessions
        or passwords.get(sign_in.person_id) != sign_in.password
    }
