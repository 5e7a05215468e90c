"""Mail that a form asks for. A letter is written only as it is sent, so no job holds its link."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from channels.db import database_sync_to_async as in_database
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac

from icehouse.jobs.kinds import JobKind
from icehouse.notices.mail import sending
from icehouse.notices.mail.smtp import Mail
from icehouse.notices.models import Address, Mailing

#: Of each letter to one address, whoever asks. More are dropped, and the asker is not told.
LIMITS = {timedelta(hours=1): 3, timedelta(days=1): 6}


@dataclass(frozen=True)
class Letter:
    """`write` gives a subject and a text in the active language, or nothing if none is due."""

    #: Stored in each job, so it never changes.
    name: str
    #: It takes the address, and any `details` of `send_to`.
    write: Callable[..., tuple[str, str] | None]


_letters: dict[str, Letter] = {}


def register(letter: Letter) -> None:
    _letters[letter.name] = letter


def send_to(letter: Letter, address: Address, **details: str) -> None:
    """In the active language, unless that address has had too many."""
    # What follows a plus sign is ignored by most mail servers, and so is no other inbox.
    name, _at, host = address.email_key.rpartition("@")
    inbox = f"{letter.name}:{name.partition('+')[0]}@{host}"
    digest, now = salted_hmac(__name__, inbox, algorithm="sha256").hexdigest(), timezone.now()
    # Counted after it is stored, so that of requests that race none can miss another.
    mine = Mailing.objects.create(digest=digest, at=now)
    earlier = Mailing.objects.filter(digest=digest)
    if any(earlier.filter(at__gt=now - span).count() > most for span, most in LIMITS.items()):
        mine.delete()
    else:
        language = translation.get_language()
        SEND.store(letter=letter.name, address_id=address.pk, language=language, details=details)


def verified_as(typed: str) -> QuerySet[Address]:
    """One for each person who has verified this address. The asker must not learn of them."""
    known = Address.objects.filter(email_key=typed.strip().lower(), is_verified=True)
    return known.filter(person__is_active=True).order_by("-pk")


def prune() -> None:
    Mailing.objects.filter(at__lt=timezone.now() - max(LIMITS)).delete()


async def _send(
    letter: str, address_id: int, language: str, details: dict[str, str] | None = None
) -> None:
    if mail := await in_database(_write)(_letters[letter], address_id, language, details or {}):
        await sending.send(mail)


@transaction.atomic
def _write(letter: Letter, address_id: int, language: str, details: dict[str, str]) -> Mail | None:
    address = Address.objects.select_related("person").filter(pk=address_id).first()
    with translation.override(language):
        if settings.MAIL_IS_ON and address and (written := letter.write(address, **details)):
            return Mail(*written, address.email)
    return None


SEND = JobKind("mail-letter", _send, at_once=sending.AT_ONCE, attempts=6)
