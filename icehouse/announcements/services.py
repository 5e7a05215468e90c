"""An admin's acts on the banner and the pause. Each returns whether it changed anything."""

import secrets
from datetime import datetime, timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.announcements.models import LONGEST_BANNER, TEXT_LENGTH, TOPIC, Announcement
from icehouse.announcements.selectors import current_banner, current_pause, in_force
from icehouse.cases.models import AdminAct
from icehouse.jobs.kinds import JobKind
from icehouse.lib.refusals import Invalid
from icehouse.lib.text import is_blank, one_line
from icehouse.lib.topics import announce
from icehouse.people.models import Person

#: A banner that is given no end stays this long after its date or, with none, after it is put up.
AFTER_ITS_DATE, UNDATED = timedelta(hours=2), timedelta(days=1)


@transaction.atomic
def put_up_banner(
    admin: Person,
    text: str,
    happens_at: datetime | None = None,
    ends_at: datetime | None = None,
    time_zone: str = "UTC",
) -> bool:
    """It takes the place of any other."""
    if is_blank(text := one_line(text, TEXT_LENGTH)):
        raise Invalid(_("A banner needs some text."))
    ends_at, old = _end_of_banner(happens_at, ends_at), current_banner()
    banner = _new(Announcement.Kind.BANNER, ends_at)
    if old and (old.text, old.happens_at) == (text, happens_at):
        if old.ends_at == ends_at:
            return False
        banner.key, banner.made_at = old.key, old.made_at
    banner.text, banner.happens_at, banner.time_zone = text, happens_at, time_zone
    _store(banner)
    kind = "banner-change" if old else "banner"
    AdminAct.objects.create(admin=admin, kind=kind, details={"text": text})
    return True


def remove_banner(admin: Person) -> bool:
    return _withdraw(admin, Announcement.Kind.BANNER, "banner-remove")


@transaction.atomic
def pause_games(admin: Person, minutes: int, reason: str) -> bool:
    """From now, and in place of any pause that is running."""
    pause = _new(Announcement.Kind.PAUSE, timezone.now() + timedelta(minutes=minutes))
    pause.made_at = (current_pause() or pause).made_at  # Events have waited since then.
    _store(pause)
    AdminAct.objects.create(
        admin=admin, kind="pause-games", reason=reason, details={"minutes": minutes}
    )
    return True


def resume_games(admin: Person) -> bool:
    return _withdraw(admin, Announcement.Kind.PAUSE, "resume-games")


@transaction.atomic
def expire() -> None:
    """Take what has ended off the open pages."""
    if Announcement.objects.filter(ends_at__lte=timezone.now()).delete()[0]:
        announce(TOPIC)


def _end_of_banner(happens_at: datetime | None, ends_at: datetime | None) -> datetime:
    now = timezone.now()
    if any(time and time - now > LONGEST_BANNER for time in (happens_at, ends_at)):
        message = _("A banner’s times can be %(days)d days ahead at most.")
        raise Invalid(message % {"days": LONGEST_BANNER.days})
    # In whole minutes, as the form gives it back.
    usual = happens_at + AFTER_ITS_DATE if happens_at else now + UNDATED
    if (ends_at := ends_at or usual.replace(second=0, microsecond=0)) <= now:
        raise Invalid(_("That banner would have ended already. Check its times and the time zone."))
    if happens_at and ends_at < happens_at:  # As when the date is put off, and the end forgotten.
        raise Invalid(_("That banner would end before its date. Show it longer."))
    return ends_at


def _new(kind: Announcement.Kind, ends_at: datetime) -> Announcement:
    return Announcement(kind, secrets.token_hex(4), timezone.now(), ends_at)


def _store(announcement: Announcement) -> None:
    # One statement, since two admins may both find that there is no row yet.
    fields = [field.name for field in Announcement._meta.fields if not field.primary_key]
    Announcement.objects.bulk_create(
        [announcement], update_conflicts=True, unique_fields=["kind"], update_fields=fields
    )
    EXPIRE.store(due_at=announcement.ends_at)
    announce(TOPIC)


@transaction.atomic
def _withdraw(admin: Person, kind: Announcement.Kind, act: str) -> bool:
    if not in_force().filter(kind=kind).delete()[0]:
        return False
    AdminAct.objects.create(admin=admin, kind=act)
    announce(TOPIC)
    return True


EXPIRE = JobKind("announcement", database_sync_to_async(expire))
