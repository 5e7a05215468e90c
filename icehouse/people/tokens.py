"""Changes to a personal token. Each is announced, so that the old token's streams close."""

from icehouse.lib.topics import announce, person_topic
from icehouse.people import credentials
from icehouse.people.locks import lock_person
from icehouse.people.models import CredentialKind, Person


def issue(person: Person, session_key: str | None = None) -> str:
    """A new token, which replaces any other."""
    token = credentials.replace(CredentialKind.PERSONAL_TOKEN, person, session_key)
    announce(person_topic(person.pk))
    return token


def revoke(person: Person) -> None:
    credentials.revoke(person, CredentialKind.PERSONAL_TOKEN)
    announce(person_topic(person.pk))


def pass_on(guest: Person, heir: Person) -> None:
    """In a transaction: the guest's token acts as the heir from now on, in place of any other."""
    revoke(lock_person(heir))
    credentials.held_by(guest, CredentialKind.PERSONAL_TOKEN).update(person=heir)
