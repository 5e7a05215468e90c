"""Links that sign one browser in, once: for someone who is locked out, and for an installed app."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.people.keys import derived_secret, fingerprint, new_secret
from icehouse.people.models import Pass, Person

LOCKED_OUT = timedelta(hours=1)
_APP = timedelta(days=1)


def for_locked_out(person: Person) -> str:
    """A new secret, which replaces any earlier one."""
    if person.is_staff:
        raise Forbidden(_("An admin signs in with a password, never by a link."))
    person.passes.filter(session=None).delete()
    _store(secret := new_secret(), person, timezone.now() + LOCKED_OUT, None)
    return secret


def for_app(person: Person, session_key: str) -> str:
    """A browser asks for this with every page, so it gets the same one while that is young."""
    now = timezone.now()
    young = Pass.objects.filter(session=session_key, expires_at__gt=now + _APP / 2)
    stored = dict(young.values_list("pk", "expires_at"))
    expires_at = max(stored.values(), default=now + _APP)
    secret = derived_secret("app", session_key, expires_at.timestamp())
    if fingerprint(secret) not in stored:  # Or the site's key has changed since it was made.
        _store(secret, person, expires_at, session_key)
    return secret


def find(secret: str) -> Pass | None:
    return _valid(secret).select_related("person").first()


def use(secret: str) -> bool:
    """Whether this call was the one that used it up."""
    return _valid(secret).delete()[0] > 0


def _store(secret: str, person: Person, expires_at: datetime, session_key: str | None) -> None:
    Pass.objects.filter(expires_at__lt=timezone.now()).delete()
    Pass.objects.create(
        pk=fingerprint(secret), person=person, expires_at=expires_at, session_id=session_key
    )


def _valid(secret: str) -> QuerySet[Pass]:
    live = Pass.objects.filter(pk=fingerprint(secret), expires_at__gt=timezone.now())
    return live.filter(person__is_active=True, person__is_staff=False)
