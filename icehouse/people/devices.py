"""The browsers that came in by a device link, which revoking the link signs out."""

from django.contrib.sessions.models import Session
from django.db import transaction

from icehouse.people import credentials
from icehouse.people.locks import lock_person
from icehouse.people.models import LinkedBrowser, Person


def admit(person: Person, session_key: str) -> None:
    """Note that the link let a browser in."""
    LinkedBrowser.objects.get_or_create(person=person, session_id=session_key)


@transaction.atomic
def revoke(person: Person, *, but: str | None) -> None:
    """End every link, and every session that a device link began `but` the one that asks."""
    lock_person(person)
    credentials.revoke(person, *credentials.LINKS)
    Session.objects.filter(link__person=person).exclude(pk=but).delete()
    person.linked_browsers.all().delete()
