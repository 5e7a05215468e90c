"""Leaving a person a message from the admins, and their reading it."""

from collections.abc import Sequence

from django.db.models import Exists, QuerySet
from django.utils import timezone

from icehouse.lib.topics import announce, person_topic
from icehouse.notices.models import Memo, Tidings
from icehouse.people.models import Penalty, Person, Sanction


def tell(person_id: int, tidings: Tidings, **details: object) -> None:
    """In the transaction of the act that it tells of."""
    Memo.objects.create(person_id=person_id, tidings=tidings, details=details)
    announce(person_topic(person_id))


def warnings_of(person: Person) -> QuerySet[Sanction]:
    return person.sanctions.filter(penalty=Penalty.WARNING).order_by("-pk")


def awaiting(person: Person) -> tuple[bool, bool]:
    """Whether a warning does, and whether a memo does. One query, since every header asks."""
    is_warned, has_unread = Person.objects.values_list(
        Exists(warnings_of(person).filter(acknowledged_at=None)),
        Exists(person.memos.filter(is_read=False)),
    ).get(pk=person.pk)
    return is_warned, has_unread


def mark_read(person: Person, shown: Sequence[Memo]) -> None:
    """Those that were shown, the latest first, and any that are too old to be."""
    if not all(memo.is_read for memo in shown):
        person.memos.filter(pk__lte=shown[0].pk).update(is_read=True)
        announce(person_topic(person.pk))


def acknowledge(person: Person, warning_id: int) -> None:
    """Doing so again, or after the warning was withdrawn, changes nothing."""
    waiting = warnings_of(person).filter(pk=warning_id, acknowledged_at=None)
    waiting.update(acknowledged_at=timezone.now())
    announce(person_topic(person.pk))
