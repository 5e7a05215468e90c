"""Leaving a person a message from the admins."""

from django.db import transaction
from django.utils import timezone

from icehouse.lib.topics import announce, person_topic
from icehouse.notices.models import Memo, Tidings
from icehouse.people.models import Penalty, Person


def tell(person_id: int, tidings: Tidings, **details: object) -> None:
    """In the transaction of the act that it tells of."""
    Memo.objects.create(person_id=person_id, tidings=tidings, details=details)
    announce(person_topic(person_id))


def has_unread(person: Person) -> bool:
    return (
        person.memos.filter(is_read=False).exists()
        or person.sanctions.filter(penalty=Penalty.WARNING, acknowledged_at=None).exists()
    )


def mark_read(person: Person, memo_ids: list[int]) -> None:
    if memo_ids:
        person.memos.filter(pk__in=memo_ids).update(is_read=True)
        announce(person_topic(person.pk))


@transaction.atomic
def acknowledge(person: Person, warning_id: int) -> None:
    """Doing so again, or after the warning was withdrawn, changes nothing."""
    waiting = person.sanctions.filter(pk=warning_id, penalty=Penalty.WARNING, acknowledged_at=None)
    waiting.update(acknowledged_at=timezone.now())
    announce(person_topic(person.pk))
