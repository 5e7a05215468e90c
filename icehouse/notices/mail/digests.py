"""One mail of all that has happened in a person's slow games, and at most one an hour."""

from datetime import timedelta
from itertools import groupby

from channels.db import database_sync_to_async as in_database
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.jobs.kinds import JobFailed, JobKind
from icehouse.notices.mail import sending
from icehouse.notices.messages import Message, message_about
from icehouse.notices.models import Address, Notice, Way
from icehouse.notices.preferences import end_of_quiet, preferences_of

GATHER_FOR = timedelta(seconds=20)
BETWEEN_MAILS = timedelta(hours=1)
#: While one worker sends a person's mail, no other may.
_SENDING = timedelta(seconds=60)
UNSUBSCRIBE_SALT = "icehouse.unsubscribe"


def schedule(person_id: int) -> None:
    DIGEST.store(person_id=person_id, due_at=timezone.now() + GATHER_FOR)


async def _send(person_id: int) -> None:
    if not (gathered := await in_database(_gather)(person_id)):
        return
    mail, notice_ids = gathered
    try:
        await sending.send(mail)
    except JobFailed:
        await in_database(_settle)(person_id, [], timedelta())
        raise
    await in_database(_settle)(person_id, notice_ids, BETWEEN_MAILS)


@transaction.atomic
def _gather(person_id: int) -> tuple[EmailMessage, list[int]] | None:
    verified = Address.objects.filter(person=person_id, is_verified=True)
    address = verified.select_for_update().first()
    due = Notice.objects.filter(person=person_id, to_mail=True).order_by("table_id")
    if not (settings.MAIL_IS_ON and address and (notices := list(due))):
        return None
    now, preferences = timezone.now(), preferences_of(person_id)
    if (later := end_of_quiet(preferences, now) or address.next_mail_at) > now:
        DIGEST.store(person_id=person_id, due_at=later)
        return None
    notice_ids = [notice.pk for notice in notices]
    with translation.override(preferences.language):
        by_table = groupby(notices, lambda notice: notice.table_id)
        found = (message_about(key, some, preferences, Way.MAIL) for key, some in by_table)
        if not (messages := [message for message in found if message]):
            due.filter(pk__in=notice_ids).update(to_mail=False)
            return None
        verified.update(next_mail_at=now + _SENDING)
        return _mail(address, messages), notice_ids


@transaction.atomic
def _settle(person_id: int, notice_ids: list[int], pause: timedelta) -> None:
    Notice.objects.filter(pk__in=notice_ids).update(to_mail=False)
    Address.objects.filter(person=person_id).update(next_mail_at=timezone.now() + pause)


def _mail(address: Address, messages: list[Message]) -> EmailMessage:
    site, count = settings.PUBLIC_URL, len(messages)
    token = signing.Signer(salt=UNSUBSCRIBE_SALT).sign(str(address.pk))
    stop = site + reverse("notices:unsubscribe", args=[token])
    many = ngettext("News from %(count)d game", "News from %(count)d games", count)
    subject = f"{messages[0].title}: {messages[0].body}" if count == 1 else many % {"count": count}
    parts = [f"{message.title}\n{message.body}\n{site}{message.path}" for message in messages]
    parts.append("\n".join(["-- ", settings.SITE_NAME, _("Stop these mails:"), stop]))
    headers = {
        "List-Unsubscribe": f"<{stop}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(subject, "\n\n".join(parts), to=[address.email], headers=headers)


DIGEST = JobKind("mail-notices", _send, at_once=sending.AT_ONCE)
