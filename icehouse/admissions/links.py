"""Makes, finds, uses and revokes the links that admit people."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.admissions import expulsions
from icehouse.admissions.models import ID_LENGTH, LABEL_LENGTH, Admission, Link, LinkState, Way
from icehouse.cases.models import AdminAct
from icehouse.lib.refusals import Forbidden
from icehouse.lib.text import one_line, printable
from icehouse.people import admission
from icehouse.people.models import Person, Sanction

#: A class, its teacher, and a few who come twice.
USUAL_USES, MOST_USES = 40, 10_000
USUAL_DAYS, MOST_DAYS = 7, 365


@transaction.atomic
def make(admin: Person | None, uses: int, days: int, label: str = "") -> Link:
    expiry = timezone.now() + timedelta(days=days)
    link = Link.objects.create(label=one_line(label, LABEL_LENGTH), uses=uses, expires_at=expiry)
    AdminAct.objects.create(admin=admin, kind="invite", details=_in_the_log(link))
    return link


@transaction.atomic
def revoke(admin: Person, link: Link) -> bool:
    """Those who came by it stay. Returns whether it had not been revoked already."""
    if is_new := Link.objects.filter(pk=link.pk, is_revoked=False).update(is_revoked=True) > 0:
        AdminAct.objects.create(admin=admin, kind="revoke", details=_in_the_log(link))
    return is_new


@transaction.atomic
def relabel(link: Link, label: str) -> None:
    """In the log too."""
    link.label = label
    link.save(update_fields=["label"])
    acts = AdminAct.objects.filter(details__of=_in_the_log(link)["of"])
    acts.update(details=_in_the_log(link))


def find(given: str) -> Link:
    """The link with this secret, which may be the whole address, if it still admits people."""
    secret = printable(given).rstrip("/").rpartition("/")[2].lower()
    link = Link.objects.filter(pk=secret[:ID_LENGTH]).first()
    if not (link and link.invitation.matches(secret[ID_LENGTH:])):
        raise Forbidden(_("It may have been cut short when it was copied."))
    return _require_open(link)


@transaction.atomic
def admit(link: Link, person: Person) -> None:
    _require_open(Link.objects.select_for_update().get(pk=link.pk))
    Link.objects.filter(pk=link.pk).update(used=F("used") + 1)
    Admission.objects.create(person=person, way=Way.LINK, link=link)


def require_later(link: Link, expulsion: Sanction) -> None:
    """Only a link that was made after an expulsion ends it."""
    if link.created_at < expulsion.at:
        raise admission.expelled()


@transaction.atomic
def readmit(link: Link, person: Person) -> None:
    if expulsions.end([person.pk]):
        admit(link, person)
        AdminAct.objects.create(kind="readmit", subject=person, details=_in_the_log(link))


def _in_the_log(link: Link) -> dict[str, str]:
    return {"link": str(link), "of": f"link:{link.pk}"}


def _require_open(link: Link) -> Link:
    match link.state:
        case LinkState.REVOKED:
            raise Forbidden(_("An admin has revoked this link."))
        case LinkState.USED_UP:
            raise Forbidden(_("This link has admitted as many people as it may."))
        case LinkState.EXPIRED:
            raise Forbidden(_("This link has expired."))
    return link
