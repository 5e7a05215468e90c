"""Changes to who somebody is."""

import secrets

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict
from icehouse.people import devices
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.tables.services import names


def set_credentials(person: Person, username: str, password: str, session_key: str | None) -> None:
    """Whoever knew the old password, or held the device link, is shut out."""
    person.username = username
    person.set_password(password)
    try:
        with transaction.atomic():
            person.save(update_fields=["username", "password"])
            devices.revoke(person, but=session_key)
    except IntegrityError:
        person.refresh_from_db()
        raise Conflict(_("That username is taken.")) from None


def bring_games(guest: Person, heir: Person) -> None:
    """A guest has signed in as `heir`, and wants their games to come along."""
    require_welcome(guest)
    if not heir.name:
        names.rename(heir, guest.name)
    names.carry_over(guest, heir)


def delete_identity(person: Person) -> None:
    """The row stays, because logs point at it, but nothing in it tells who this was."""
    names.withdraw(person)
    with transaction.atomic():
        devices.revoke(person, but=None)
        person.username = f"deleted-{secrets.token_hex(12)}"
        person.email, person.token_hash, person.last_login = "", None, None
        person.is_active = person.is_staff = person.is_superuser = False
        person.set_unusable_password()
        person.save()
        person.groups.clear()
        person.user_permissions.clear()
