"""Issues, finds and revokes the secrets that admit someone. Only a fingerprint is stored."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.people.locks import lock_person
from icehouse.people.models import Credential, CredentialKind, Person

#: Tells a personal token from a seat's, even once it is revoked.
TOKEN_PREFIX = "me_"
#: The other kinds last until they are revoked.
LIFETIMES = {
    CredentialKind.SIGN_IN_LINK: timedelta(hours=1),
    CredentialKind.APP_LINK: timedelta(days=1),
}
LINKS = (CredentialKind.DEVICE_LINK, CredentialKind.SIGN_IN_LINK, CredentialKind.APP_LINK)


def issue(kind: CredentialKind, person: Person, session_key: str | None = None) -> str:
    """A new secret. The session that asks for one can show it again."""
    if kind in LINKS and person.is_staff:
        raise Forbidden(_("An admin signs in with a password, never by a link."))
    nonce = secrets.token_hex(16)
    secret = _derive(kind, session_key or secrets.token_hex(20), nonce)
    Credential.objects.create(
        fingerprint=fingerprint(secret),
        kind=kind,
        person=person,
        nonce=nonce,
        expires_at=timezone.now() + LIFETIMES[kind] if kind in LIFETIMES else None,
        session_id=session_key if kind == CredentialKind.APP_LINK else None,
    )
    return secret


@transaction.atomic
def replace(kind: CredentialKind, person: Person, session_key: str | None = None) -> str:
    """As `issue`, and the person's earlier one of that kind stops working."""
    lock_person(person)
    revoke(person, kind)
    return issue(kind, person, session_key)


def find(kind: CredentialKind, secret: str) -> Credential | None:
    """The credential with its person, if the secret admits them now."""
    found = _valid(kind).filter(pk=fingerprint(secret))
    return found.select_related("person").first()


def held_by(person: Person, kind: CredentialKind) -> QuerySet[Credential]:
    return person.credentials.filter(kind=kind)


def recall(held: QuerySet[Credential], session_key: str) -> str | None:
    """The secret of one of these, if this session issued it under the site's present key."""
    for credential in held:
        secret = _derive(credential.kind, session_key, credential.nonce)
        if fingerprint(secret) == credential.fingerprint:
            return secret
    return None


def use_up(credential: Credential) -> bool:
    """For one that works once. Returns whether this call was the first."""
    return Credential.objects.filter(pk=credential.pk).delete()[0] > 0


def revoke(person: Person, *kinds: CredentialKind) -> None:
    person.credentials.filter(kind__in=kinds).delete()


def clear_expired() -> None:
    Credential.objects.filter(expires_at__lte=timezone.now()).delete()


def fingerprint(secret: str) -> str:
    """A secret is too long to guess, so its hash needs no salt and need not be slow."""
    return hashlib.sha256(secret.encode()).hexdigest()


def _valid(kind: CredentialKind) -> QuerySet[Credential]:
    found = Credential.objects.filter(kind=kind, person__is_active=True)
    found = found.exclude(expires_at__lte=timezone.now())
    return found.filter(person__is_staff=False) if kind in LINKS else found


def _derive(kind: str, seed: str, nonce: str) -> str:
    """Hexadecimal, so that no chat app takes its last character for punctuation."""
    digest = salted_hmac(f"icehouse.{kind}", f"{seed}:{nonce}", algorithm="sha256").hexdigest()
    return (TOKEN_PREFIX if kind == CredentialKind.PERSONAL_TOKEN else "") + digest[:40]
