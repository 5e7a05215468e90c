"""The private link that carries an identity to another device. A person has at most one."""

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden, Missing
from icehouse.people.keys import fingerprint, new_secret
from icehouse.people.models import LinkedBrowser, Person


def issue(person: Person) -> str:
    """A new secret. The old one stops working, but the browsers that it let in stay."""
    if person.is_staff:
        raise Forbidden(_("An admin signs in with a password, never by a link."))
    secret = new_secret()
    person.device_hash = fingerprint(secret)
    person.save(update_fields=["device_hash"])
    return secret


def owner(secret: str, *, lock: bool = False) -> Person:
    """Whose link this is. Raises `Missing`."""
    people = Person.objects.select_for_update() if lock else Person.objects.all()
    found = people.filter(device_hash=fingerprint(secret), is_active=True, is_staff=False).first()
    if found is None:
        raise Missing(_("This link no longer works. Make a new one on your other device."))
    return found


def admit(person: Person, session_key: str) -> None:
    """Note that the link let a browser in."""
    LinkedBrowser.objects.create(person=person, session_id=session_key)


@transaction.atomic
def revoke(person: Person, *, but: str | None) -> None:
    """End the link, and every session that it began `but` the one that asks."""
    person.device_hash = None
    person.save(update_fields=["device_hash"])
    Session.objects.filter(link__person=person).exclude(pk=but).delete()
    person.linked_browsers.all().delete()
