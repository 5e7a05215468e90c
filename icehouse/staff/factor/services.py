"""Turning a second factor on and off, and requiring one. Each act is recorded once."""

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.utils.translation import gettext as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from icehouse.cases.models import AdminAct
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.lib.topics import announce, person_topic
from icehouse.people.locks import lock_person
from icehouse.people.models import Person
from icehouse.staff.factor import codes, gate
from icehouse.staff.models import FactorRequirement


def is_on(person: Person) -> bool:
    return bool(TOTPDevice.objects.filter(user=person).exists())


def is_required() -> bool:
    return FactorRequirement.objects.exists()


@transaction.atomic
def turn_on(person: Person, session: SessionBase, key: str, code: str) -> list[str]:
    """In place of any earlier device. Returns the recovery codes, or raises a `Refusal`."""
    lock_person(person)
    if gate.owed_by(person, session) == gate.Owed.CODE:
        raise Conflict(_("Your second factor has just been set up in another tab or browser."))
    _remove(person)
    device = TOTPDevice.objects.create(user=person, key=key)
    if not device.verify_token(code):
        raise Invalid(
            _("That code does not match this key. Check that your phone’s clock is right.")
        )
    gate.admit(session, device)
    session.save()  # Before this browser's sockets hear, and look at it again.
    _record("factor-on", person, person)
    return codes.issue_recovery_codes(device)


@transaction.atomic
def turn_off(person: Person) -> None:
    lock_person(person)
    if is_required():
        raise Conflict(_("A second factor is required of all staff, so yours stays on."))
    if _remove(person):
        _record("factor-off", person, person)


@transaction.atomic
def reset(person: Person) -> bool:
    """From the command line, even while it is required. Returns whether they had one."""
    lock_person(person)
    if had_one := _remove(person):
        _record("factor-reset", None, person)
    return had_one


@transaction.atomic
def require(admin: Person) -> None:
    if not is_on(lock_person(admin)):
        raise Forbidden(_("Turn on your own second factor first."))
    _row, is_new = FactorRequirement.objects.get_or_create(pk=FactorRequirement.ONLY)
    if is_new:
        AdminAct.objects.create(admin=admin, kind="factor-required")
        staff = Person.objects.filter(is_staff=True).values_list("pk", flat=True)
        announce(*map(person_topic, staff))


@transaction.atomic
def waive(admin: Person) -> None:
    if FactorRequirement.objects.all().delete()[0]:
        AdminAct.objects.create(admin=admin, kind="factor-waived")


def _remove(person: Person) -> bool:
    return bool(TOTPDevice.objects.filter(user=person).delete()[0])


def _record(kind: str, admin: Person | None, subject: Person) -> None:
    AdminAct.objects.create(admin=admin, kind=kind, subject=subject)
    announce(person_topic(subject.pk))  # Their open pages are judged afresh.
