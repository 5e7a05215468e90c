"""Checks a code, from the app or from the list of recovery codes."""

from textwrap import wrap

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django_otp.plugins.otp_totp.models import TOTPDevice
from django_otp.util import random_number_token

from icehouse.guards.limits import try_again
from icehouse.lib.refusals import Invalid, OverLimit
from icehouse.people.credentials import fingerprint
from icehouse.people.models import Person
from icehouse.staff.models import RecoveryCode

RECOVERY_CODES = 8
#: Digits alone, so that a phone's number pad serves for both kinds of code.
_RECOVERY_DIGITS = 16


def in_fours(text: str) -> str:
    return " ".join(wrap(text, 4))


def issue_recovery_codes(device: TOTPDevice) -> list[str]:
    codes = [random_number_token(_RECOVERY_DIGITS) for _each in range(RECOVERY_CODES)]
    RecoveryCode.objects.bulk_create(
        RecoveryCode(device=device, fingerprint=fingerprint(code)) for code in codes
    )
    return [in_fours(code) for code in codes]


def recovery_codes_left(person: Person) -> int:
    return RecoveryCode.objects.filter(device__user=person).count()


def is_recovery_code(code: str) -> bool:
    return len(code) == _RECOVERY_DIGITS


def spend(person: Person, code: str) -> TOTPDevice:
    """Use a code up, and return its device. Raises a `Refusal`."""
    with transaction.atomic():
        # Locked, or guesses that are sent together would count as one.
        device = TOTPDevice.objects.select_for_update().filter(user=person).first()
        if device and _accepts(device, code):
            return device
    # After the commit, which keeps the count of wrong codes.
    raise Invalid(_("That code is wrong, or has already been used."))


def _accepts(device: TOTPDevice, code: str) -> bool:
    is_allowed, why = device.verify_is_allowed()
    if not is_allowed:
        wait = try_again((why["locked_until"] - timezone.now()).total_seconds())
        reason = _("Each wrong code doubles the wait before the next try.")
        raise OverLimit(f"{reason} {wait}")
    if RecoveryCode.objects.filter(device=device, fingerprint=fingerprint(code)).delete()[0]:
        device.throttle_reset()
        return True
    return bool(device.verify_token(code))
