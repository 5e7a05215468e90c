"""What is announced now. It is read afresh each time, so every process agrees."""

from django.db.models import QuerySet
from django.utils import timezone

from icehouse.announcements.models import Announcement


def in_force() -> QuerySet[Announcement]:
    """The banner comes first."""
    return Announcement.objects.filter(ends_at__gt=timezone.now()).order_by("kind")


def current_banner() -> Announcement | None:
    return in_force().filter(kind=Announcement.Kind.BANNER).first()


def current_pause() -> Announcement | None:
    return in_force().filter(kind=Announcement.Kind.PAUSE).first()
