"""The private link that carries an identity to another device. A person has at most one."""

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Missing
from icehouse.people.keys import derived_secret, fingerprint
from icehouse.people.models import LinkedBrowser, Person


def issue(person: Person, session_key: str) -> None:
    """Make a link. The old one stops working, but the browsers that it let in stay."""
    if person.is_staff:
        raise Forbidden(_("An admin signs in with a password, never by a link."))
    person.links_made += 1
    person.device_hash = fingerprint(_secret(person, session_key))
    person.save(update_fields=["links_made", "device_hash"])


def secret_for(person: Person, session_key: str) -> str | None:
    """The secret of the link that stands. Only the session that made it can work it out again."""
    secret = _secret(person, session_key)
    return secret if is_link_of(person, secret) else None


def is_link_of(person: Person, secret: str) -> bool:
    return fingerprint(secret) == person.device_hash


def _secret(person: Person, session_key: str) -> str:
    return derived_secret("device", session_key, person.links_made)


def owner(secret: str, *, lock: bool = False) -> Person:
    """Whose link this is. Raises `Missing`."""
    people = Person.objects.select_for_update() if lock else Person.objects.all()
    found = people.filter(device_hash=fingerprint(secret), is_active=True, is_staff=False).first()
    if found is None:
        raise Missing(_("This link no longer works. Make a new one on your other device."))
    return found


def admit(person: Person, session_key: str) -> None:
    """Note that the link let a browser in."""
    LinkedBrowser.objects.get_or_create(person=person, session_id=session_key)


@transaction.atomic
def revoke(person: Person, *, but: str | None) -> None:
    """End the link, any pass, and every session that the link began `but` the one that asks."""
    person.device_hash = None
    person.save(update_fields=["device_hash"])
    Session.objects.filter(link__person=person).exclude(pk=but).delete()
    person.linked_browsers.all().delete()
    person.passes.all().delete()
