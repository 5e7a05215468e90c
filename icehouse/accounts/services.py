"""Changes to who somebody is."""

import secrets
from collections.abc import Callable

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from icehouse.belongings import services as belongings
from icehouse.belongings.erasing import job as erasing
from icehouse.lib.refusals import Conflict
from icehouse.people import credentials, tokens
from icehouse.people.guests import require_welcome
from icehouse.people.locks import lock_person
from icehouse.people.models import CredentialKind, Person
from icehouse.tables.services import names


def set_password(
    person: Person, username: str, password: str | None, *, keeps_browsers: bool = False
) -> None:
    """Whoever knew the old password, or holds a link or a token, is shut out.

    So is every browser, unless it `keeps_browsers`. With no password a guest stays one.
    """
    encoded = make_password(password)
    seed = (person.session_seed or person.password) if keeps_browsers else secrets.token_hex(20)
    try:
        with transaction.atomic():
            if not _as_read(person).update(username=username, password=encoded, session_seed=seed):
                raise _changed_meanwhile()
            if not keeps_browsers:
                person.linked_browsers.all().delete()
            credentials.revoke(person, *credentials.LINKS, CredentialKind.SEAT_TOKEN)
            tokens.revoke(person)  # It announces the person, so their open pages look again.
    except IntegrityError:
        raise Conflict(_("That username is taken.")) from None
    person.username, person.password, person.session_seed = username, encoded, seed


def merge(guest: Person, heir: Person) -> None:
    """A guest has signed in as `heir`. Their belongings come along, and nothing opens the guest."""
    with transaction.atomic():
        both = Person.objects.select_for_update().filter(pk__in=[guest.pk, heir.pk]).order_by("pk")
        now = {person.pk: person for person in both}
        if now[guest.pk].heir_id == heir.pk:
            return
        require_welcome(now[guest.pk])
        # The guest's sessions stay stored, so that their browsers can be told what happened.
        if not (now[heir.pk].is_active and _as_read(guest).update(heir=heir, is_active=False)):
            raise _changed_meanwhile()
        # The personal token waits to be claimed.
        guest.credentials.exclude(kind=CredentialKind.PERSONAL_TOKEN).delete()
        guest.merged_guests.update(heir=heir)  # At once, since an heir has no heir.
    guest.refresh_from_db()
    if not heir.name:
        names.rename(heir, guest.name)
    belongings.merge(guest, heir)


def finish_merging(heir: Person) -> None:
    for guest in heir.merged_guests.all():
        belongings.finish_merging(guest, heir)


def require_another_superuser(person: Person, *, lock: bool = False) -> None:
    """Somebody must stay who can decide who has access to the admin."""
    keepers = Person.objects.filter(is_active=True, is_staff=True, is_superuser=True)
    if lock and person.is_superuser:  # Or the last two could leave at once.
        keepers = keepers.select_for_update(no_key=True)
    if list(keepers.order_by("pk")) == [person]:
        raise Conflict(_("You are the only superuser. Make someone else one in the admin first."))


def delete_identity(person: Person, log: Callable[[], object] | None = None) -> bool:
    """The row stays, because logs point at it, but nothing in it tells who this was.

    Returns false if it had ended already. If not, `log` is called in the same transaction.
    """
    require_another_superuser(person)
    with belongings.deleting(person):
        require_another_superuser(person, lock=True)
        is_new = lock_person(person).is_active
        if is_new and log:
            log()
        erasing.follow(person)
        person.username = erasing.DELETED + secrets.token_hex(12)
        person.email, person.last_login = "", None
        person.is_active = person.is_staff = person.is_superuser = False
        person.set_unusable_password()
        person.save()
    return is_new


def _as_read(person: Person) -> QuerySet[Person]:
    """The person's row, unless another request has since ended them or set their password."""
    return Person.objects.filter(pk=person.pk, password=person.password, is_active=True)


def _changed_meanwhile() -> Conflict:
    return Conflict(_("Your account has just changed in another tab or browser. Try again."))
