"""What an admin may do to a person. Each act needs a reason, and says if it changed anything."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.cases.models import AdminAct
from icehouse.lib.refusals import Conflict
from icehouse.lib.topics import LOBBY, announce, person_topic, profile_topic
from icehouse.notices import memos
from icehouse.notices.models import Tidings
from icehouse.people.locks import lock_person
from icehouse.people.models import BLOCKING, Penalty, Person, Sanction
from icehouse.people.names import clean_name
from icehouse.tables.models import Ending
from icehouse.tables.services import names
from icehouse.tables.services.moderation import checked_reason

MOST_DAYS = 365


def impose(
    admin: Person, reason: str, person: Person, penalty: Penalty, days: int | None = None
) -> bool:
    """The person is told the reason. A silence or a bar takes the place of the one in force."""
    is_new = _impose(admin, checked_reason(reason), person, penalty, days)
    if penalty in (Penalty.BLOCK, Penalty.BAR):
        names.call_off_invites(person, Ending.MODERATED, only_rated=penalty == Penalty.BAR)
    return is_new


@transaction.atomic
def _impose(admin: Person, reason: str, person: Person, penalty: Penalty, days: int | None) -> bool:
    _lock(person)
    now, length = timezone.now(), timedelta(days=days) if days else None
    alike = person.sanctions.hindering().filter(penalty=penalty)
    for each in alike:
        is_the_same = (each.reason, each.until and each.until - each.at) == (reason, length)
        if is_the_same or penalty == Penalty.BLOCK:
            return False
    if length:
        person.sanctions.filter(penalty=penalty).delete()
    until = now + length if length else None
    person.sanctions.create(penalty=penalty, reason=reason, at=now, until=until)
    details = {"days": days} if days else {}
    note(admin, penalty, person, reason, **details)
    if penalty == Penalty.WARNING:  # It is its own message, until it is acknowledged.
        announce(person_topic(person.pk))
    else:
        memos.tell(person.pk, Tidings.IMPOSED, penalty=penalty, reason=reason, **details)
    if penalty == Penalty.BLOCK:
        _settle_block(person)
    return True


@transaction.atomic
def lift(admin: Person, reason: str, person: Person, sanction_id: int) -> bool:
    reason = checked_reason(reason)
    _lock(person)
    if not (sanction := person.sanctions.in_force().filter(pk=sanction_id).first()):
        return False
    alike = person.sanctions.filter(penalty=sanction.penalty)  # A guest may have brought a second.
    (alike.filter(pk=sanction.pk) if sanction.penalty == Penalty.WARNING else alike).delete()
    note(admin, f"lift-{sanction.penalty}", person, reason)
    memos.tell(person.pk, Tidings.LIFTED, penalty=sanction.penalty, reason=reason)
    if sanction.penalty in BLOCKING:
        _settle_block(person)
    return True


def rename(admin: Person, reason: str, person: Person, name: str) -> bool:
    reason, name = checked_reason(reason), clean_name(name)
    with transaction.atomic():
        if (before := _lock(person).name) == name:
            return False
        names.store(person, name, is_given=True)
        note(admin, "rename", person, reason, name=before, new_name=name)
        memos.tell(person.pk, Tidings.RENAMED, name=name, reason=reason)
        announce(LOBBY)
    names.spread(person)
    return True


def note(admin: Person, kind: str, person: Person, reason: str, **details: object) -> None:
    AdminAct.objects.create(admin=admin, kind=kind, subject=person, reason=reason, details=details)


def _lock(person: Person) -> Person:
    if not (now := lock_person(person)).is_active:
        raise Conflict(_("This person has just joined an account, or deleted their identity."))
    return now


def _settle_block(person: Person) -> None:
    settle_blocks([person.pk])
    person.refresh_from_db(fields=["is_blocked"])


def settle_blocks(person_ids: Collection[int]) -> None:
    """After a block or an expulsion has come or gone."""
    blocks = Sanction.objects.filter(person=OuterRef("pk"), penalty__in=BLOCKING)
    Person.objects.filter(pk__in=person_ids).update(is_blocked=Exists(blocks))
    announce(*map(profile_topic, person_ids), LOBBY)  # It offers no program that is blocked.
