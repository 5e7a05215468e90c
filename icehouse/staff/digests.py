"""The mail that tells an admin that cases wait: at most one a week, and none if nothing does."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.cases.models import Case, DigestReader
from icehouse.notices.mail import letters
from icehouse.notices.models import Address
from icehouse.notices.preferences import preferences_of
from icehouse.people.models import Person
from icehouse.staff.access import may_review

BETWEEN = timedelta(weeks=1)


def subscribe(admin: Person, *, wanted: bool) -> None:
    if wanted:
        DigestReader.objects.get_or_create({"next_at": timezone.now()}, person=admin)
    else:
        DigestReader.objects.filter(person=admin).delete()


def send_due() -> None:
    """Every worker does this each hour, so whoever moves a reader's date on is the one to send."""
    if not (settings.MAIL_IS_ON and Case.objects.waiting().exists()):
        return
    now = timezone.now()
    due = DigestReader.objects.filter(next_at__lte=now)
    for address in Address.objects.filter(person__in=due.values("person"), is_verified=True):
        with transaction.atomic(), translation.override(preferences_of(address.person_id).language):
            if due.filter(person=address.person_id).update(next_at=now + BETWEEN):
                letters.send_to(DIGEST, address)


def _write(address: Address) -> tuple[str, str] | None:
    """It only counts. What people wrote stays behind the admin's sign-in."""
    waiting = Case.objects.waiting()
    if not (may_review(address.person) and (oldest := waiting.first())):
        return None
    count = waiting.count()
    subject = ngettext(
        "%(count)d case waits at %(site)s", "%(count)d cases wait at %(site)s", count
    ) % {"count": count, "site": settings.SITE_NAME}
    figures = {
        "reported": waiting.filter(reports__isnull=False).distinct().count(),
        "flagged": waiting.filter(flags__isnull=False).distinct().count(),
        "day": date_format(oldest.opened_at),
    }
    parts = [
        _("With reports: %(reported)d. Flagged by the site: %(flagged)d. The oldest: %(day)s.")
        % figures,
        settings.PUBLIC_URL + reverse("admin:cases"),
        _("You can stop this weekly mail on that page."),
    ]
    return subject, "\n\n".join(parts)


DIGEST = letters.Letter("cases-digest", _write)
