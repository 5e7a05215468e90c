"""Giving an address, and proving that it is one's own."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Missing
from icehouse.notices.catching_up import catch_up
from icehouse.notices.mail import letters
from icehouse.notices.models import Address, Way
from icehouse.people.locks import lock_person
from icehouse.people.models import Person

LINK_LIFETIME = timedelta(days=1)
_SALT = "icehouse.address"


def set_address(person: Person, email: str) -> None:
    """Another address is another row, so the links that the last one was sent stop working."""
    with transaction.atomic():
        lock_person(person)
        Address.objects.filter(person=person).exclude(email_key=email.lower()).delete()
        address, _created = Address.objects.get_or_create(
            person=person,
            defaults={"email": email, "email_key": email.lower(), "next_mail_at": timezone.now()},
        )
    if not address.is_verified:
        letters.send_to(CONFIRMATION, address)


def confirm_address(address: Address) -> None:
    if Address.objects.filter(pk=address.pk, is_verified=False).update(is_verified=True):
        catch_up(address.person, Way.MAIL)


def remove_address(person: Person) -> None:
    Address.objects.filter(person=person).delete()
    Person.objects.filter(pk=person.pk).update(email="")


def address_behind(token: str) -> Address:
    """Raises `Missing`."""
    try:
        address_id = signing.TimestampSigner(salt=_SALT).unsign(token, max_age=LINK_LIFETIME)
        return Address.objects.select_related("person").get(pk=address_id)
    except (signing.BadSignature, Address.DoesNotExist):
        raise Missing(_("This link no longer works. Ask for a new one under Notices.")) from None


def _confirmation(address: Address) -> tuple[str, str] | None:
    """It holds nothing that the asker typed, so it is no way to write to a stranger."""
    if address.is_verified:
        return None
    token = signing.TimestampSigner(salt=_SALT).sign(str(address.pk))
    site = {"site": settings.SITE_NAME}
    parts = [
        _("To get news of your games from %(site)s at this address, open this link within a day:")
        % site,
        settings.PUBLIC_URL + reverse("notices:confirm", args=[token]),
        _("If you did not ask for this, ignore it, and nothing more will be sent."),
    ]
    return _("Confirm your address at %(site)s") % site, "\n\n".join(parts)


CONFIRMATION = letters.Letter("confirm-address", _confirmation)
