"""The browsers that came in by a link, and that can be signed out together."""

from django.contrib.sessions.models import Session
from django.db import transaction

from icehouse.lib.topics import announce, person_topic
from icehouse.people import credentials, sign_outs
from icehouse.people.locks import lock_person
from icehouse.people.models import LinkedBrowser, Person


def admit(person: Person, session_key: str) -> None:
    """Note that a link let a browser in."""
    LinkedBrowser.objects.get_or_create(person=person, session_id=session_key)


@transaction.atomic
def revoke(person: Person, *, but: str | None) -> None:
    """End every link, and every session that a link began `but` the one that asks."""
    lock_person(person)
    credentials.revoke(person, *credentials.LINKS)
    sign_outs.revoke(Session.objects.filter(link__person=person).exclude(pk=but))
    person.linked_browsers.all().delete()
    announce(person_topic(person.pk))
