"""A merged guest's address, token and push subscriptions, which wait until the heir claims them.

Whoever used this browser before may have set them up, so none follows by itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from icehouse.notices import lifecycle as notices
from icehouse.notices.models import Address, Subscription
from icehouse.people import credentials, tokens
from icehouse.people.locks import lock_person
from icehouse.people.models import CredentialKind, Person

_WAITING = "claims_waiting"


def waiting_address(heir: Person) -> Address | None:
    found = Address.objects.filter(person__heir=heir).order_by("pk")
    return found.first() if settings.MAIL_IS_ON else None


def guest_with_token(heir: Person) -> Person | None:
    return (
        heir.merged_guests.filter(credentials__kind=CredentialKind.PERSONAL_TOKEN)
        .order_by("pk")
        .first()
    )


def note(request: HttpRequest, heir: Person) -> None:
    """Keep in the session whether anything waits, so that pages can say so without a query."""
    request.session[_WAITING] = bool(waiting_address(heir) or guest_with_token(heir))


def are_waiting(request: HttpRequest) -> bool:
    return bool(request.session.get(_WAITING))


@transaction.atomic
def answer_address(heir: Person, address: Address, *, takes: bool) -> None:
    lock_person(heir)  # Two answers take turns.
    still_waiting = Address.objects.filter(pk=address.pk, person__heir=heir)
    if not takes:
        still_waiting.delete()
    elif still_waiting.exists():
        notices.take_address(address, heir)


@transaction.atomic
def answer_token(heir: Person, guest: Person, *, takes: bool) -> None:
    """The subscriptions that the token made go where it goes."""
    guest = lock_person(guest)
    made = guest.subscriptions.filter(session=None)
    if takes and credentials.held_by(guest, CredentialKind.PERSONAL_TOKEN).exists():
        made.update(person=heir)
        tokens.pass_on(guest, heir)
    else:
        made.delete()
        tokens.revoke(guest)


@contextmanager
def keeping_push(request: HttpRequest, heir: Person) -> Iterator[None]:
    """Around the start of the heir's session, in a transaction: a browser claims its own push."""
    key = request.session.session_key or ""
    own = Subscription.objects.filter(session=key, person__heir=heir)
    kept = Subscription.objects.filter(pk__in=list(own.values_list("pk", flat=True)))
    kept.update(session=None)  # Or they would be deleted with the guest's session.
    yield
    kept.update(
        person=heir, session=request.session.session_key, auth_hash=heir.get_session_auth_hash()
    )
