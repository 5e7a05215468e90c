"""Seats for programs. One with no personal token is a guest, known by a token of that seat."""

from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Unidentified
from icehouse.people import credentials
from icehouse.people.admission import newcomer
from icehouse.people.guests import new_guest
from icehouse.people.models import CredentialKind, Person
from icehouse.people.names import own_name
from icehouse.people.sessions import SignIn
from icehouse.tables.models import Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import opening, seating


class Player(NamedTuple):
    person: Person
    token: str

    @property
    def sign_in(self) -> SignIn | None:
        """For a stream, which closes when its personal token is revoked, or its owner expelled."""
        if not (settings.IS_INVITED or self.token.startswith(credentials.TOKEN_PREFIX)):
            return None
        return SignIn(self.person.pk, "", "", credentials.fingerprint(self.token))


@transaction.atomic
def host(
    request: HttpRequest, known: Player | None, name: str, plan: opening.Plan
) -> tuple[Table, Player]:
    """Open a table. A refusal leaves no new player behind."""
    if plan.rated or plan.challenged:
        require_personal(known)
    player = known or _new_player(request, name)
    return opening.open_table(player.person, plan, by_api=True), player


@transaction.atomic
def join(
    request: HttpRequest, known: Player | None, name: str, table_id: str, invite: str
) -> tuple[Table, Player]:
    """Take a seat. A refusal leaves no new player behind."""
    seats = find_table(table_id).seating.values()
    player = known or _new_player(request, own_name(name.strip(), [seat.name for seat in seats]))
    table = seating.join(table_id, player.person, invite, by_api=True)
    if table.allows.rating:
        require_personal(known)
    return table, player


def holder(table_id: str, authorization: str) -> Player | None:
    """Whose token an `Authorization` header holds, if it holds one.

    A token is good only where its player sits, and a personal one also where they are host or
    challenged. Raises `Unidentified`, or `Missing`.
    """
    if (token := bearer(authorization)) is None:
        return None
    table = find_table(table_id)  # A mistyped address is not the token's fault.
    if known := personal(authorization):
        if table.host_id == known.person.pk or table.reservation_of(known.person.pk):
            return known
        person: Person | None = known.person
    else:
        person = _owner(CredentialKind.SEAT_TOKEN, token)
    if person and table.seat_of(person.pk):
        return Player(person, token)
    raise Unidentified(_("That token holds no seat at this table."))


def reader(table_id: str, authorization: str) -> Player | None:
    """As `holder`, except that on an invited site a personal token is also how one watches."""
    return (settings.IS_INVITED and personal(authorization)) or holder(table_id, authorization)


def owner(authorization: str) -> Person | None:
    """Whose token the header holds, if it is a valid one of either kind."""
    if not (token := bearer(authorization)):
        return None
    is_personal = token.startswith(credentials.TOKEN_PREFIX)
    kind = CredentialKind.PERSONAL_TOKEN if is_personal else CredentialKind.SEAT_TOKEN
    return _owner(kind, token)


def personal(authorization: str) -> Player | None:
    """Whose personal token the header holds. Any other kind of token counts as none."""
    token = bearer(authorization) or ""
    if not token.startswith(credentials.TOKEN_PREFIX):
        return None
    if person := _owner(CredentialKind.PERSONAL_TOKEN, token):
        return Player(person, token)
    raise Unidentified(_("That personal token is mistyped, or has been revoked."))


def require_personal(known: Player | None) -> Player:
    if known is None:
        raise Unidentified(_("This needs a personal token, as “Authorization: Bearer TOKEN”."))
    return known


def bearer(authorization: str) -> str | None:
    scheme, _space, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def _owner(kind: CredentialKind, token: str) -> Person | None:
    found = credentials.find(kind, token)
    return found.person if found else None


def _new_player(request: HttpRequest, name: str) -> Player:
    person = newcomer(request, partial(new_guest, name))
    return Player(person, credentials.issue(CredentialKind.SEAT_TOKEN, person))
