"""What a member of staff still owes before the admin opens to their browser."""

from enum import Enum, auto

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Exists
from django.http import HttpRequest
from django_otp.plugins.otp_totp.models import TOTPDevice

from icehouse.people.credentials import fingerprint
from icehouse.people.models import Person
from icehouse.staff.models import FactorRequirement

_PASSED = "factor_passed"


class Owed(Enum):
    NOTHING = auto()
    CODE = auto()
    SETTING_UP = auto()


def admit(session: SessionBase, device: TOTPDevice) -> None:
    """The session names the device's key, since a restored database may use an id again."""
    session[_PASSED] = fingerprint(device.key)


def owed_by(person: Person, session: SessionBase) -> Owed:
    row = Person.objects.filter(pk=person.pk)
    key, is_required = row.values_list("totpdevice__key", Exists(FactorRequirement.objects.all()))[
        0
    ]
    if key is None:
        return Owed.SETTING_UP if is_required else Owed.NOTHING
    return Owed.NOTHING if session.get(_PASSED) == fingerprint(key) else Owed.CODE


def owed(request: HttpRequest) -> Owed | None:
    """`None` for anyone but staff, with no query. A page asks many times, and pays for one."""
    if not (isinstance(request.user, Person) and request.user.is_active and request.user.is_staff):
        return None
    if "factor_owed" not in vars(request):
        vars(request)["factor_owed"] = owed_by(request.user, request.session)
    answer: Owed = vars(request)["factor_owed"]
    return answer
