"""The personal token, by which a program acts as a person. A person has at most one."""

from icehouse.lib.topics import announce, person_topic
from icehouse.people.keys import derived_secret, fingerprint, new_secret
from icehouse.people.models import Person

#: Tells a personal token from a seat's, even once it is revoked.
PREFIX = "me_"


def issue(person: Person, session_key: str | None = None) -> str:
    """A new token, which replaces any other. A session that asks for one can show it again."""
    person.tokens_made += 1
    token = _derived(person, session_key) if session_key else PREFIX + new_secret()
    _set(person, fingerprint(token))
    return token


def shown_to(person: Person, session_key: str) -> str | None:
    """The token that stands, if this session made it."""
    token = _derived(person, session_key)
    return token if fingerprint(token) == person.personal_token_hash else None


def revoke(person: Person) -> None:
    _set(person, None)


def pass_on(guest: Person, heir: Person) -> None:
    """In a transaction: the guest's token acts as the heir from now on, in place of any other."""
    token_hash = guest.personal_token_hash
    _set(guest, None)
    _set(heir, token_hash)


def owner(token: str) -> Person | None:
    return Person.objects.filter(personal_token_hash=fingerprint(token), is_active=True).first()


def _derived(person: Person, session_key: str) -> str:
    return PREFIX + derived_secret("token", session_key, person.tokens_made)


def _set(person: Person, token_hash: str | None) -> None:
    person.personal_token_hash = token_hash
    person.save(update_fields=["tokens_made", "personal_token_hash"])
    announce(person_topic(person.pk))  # The old token's stream then finds that it has lapsed.
