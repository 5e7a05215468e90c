"""The mail that lets someone back in, and the token in its link."""

from django.conf import settings
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse
from django.utils.translation import gettext as _

from icehouse.notices.mail.letters import Letter
from icehouse.notices.models import Address
from icehouse.people.models import Person


class AddressTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: Person, timestamp: int) -> str:
        """Django's hook for what a token depends on. It also ends with the address it went to."""
        addresses = Address.objects.filter(person=user.pk, is_verified=True)
        address = addresses.values_list("pk", flat=True).first()
        return f"{super()._make_hash_value(user, timestamp)}:{address}"


tokens = AddressTokens()


def path_for(person: Person) -> str:
    return reverse("accounts:reset", args=[person.public_id, tokens.make_token(person)])


def _write(address: Address) -> tuple[str, str] | None:
    person = address.person
    if person.is_staff or not (person.is_active and address.is_verified):
        return None
    blanks = {"site": settings.SITE_NAME, "name": person.name, "username": person.username}
    if person.is_guest:
        opening = _(
            "To get back your games as %(name)s at %(site)s, open this link within an hour:"
        )
    else:
        opening = _(
            "To choose a new password for %(username)s at %(site)s, open this link within an hour:"
        )
    parts = [
        opening % blanks,
        settings.PUBLIC_URL + path_for(person),
        _("If you did not ask for this, ignore it, and nothing will change."),
    ]
    return _("Get back in to %(site)s") % blanks, "\n\n".join(parts)


LETTER = Letter("reset", _write)
