"""What becomes of notices when a person is deleted or merged, and when time passes."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from icehouse.lib.topics import announce, person_topic
from icehouse.notices.models import Address, Notice, Preferences, Subscription
from icehouse.people.models import Person

KEPT_FOR = timedelta(days=30)


def person_deleted(person: Person, **_: Any) -> None:
    for model in (Notice, Subscription, Address, Preferences):
        model.objects.filter(person=person).delete()


def person_merged(guest: Person, heir: Person, **_: Any) -> None:
    """The guest's address stays behind: it could otherwise be used to reset the heir's password."""
    taken = heir.notices.values("table_id")
    guest.notices.exclude(table__in=taken).update(person=heir)
    person_deleted(guest)
    announce(person_topic(heir.pk))


def prune() -> None:
    Notice.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
