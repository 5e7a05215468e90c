"""A program is a guest who is known by a token. Only the token's hash is stored."""

from django.db import transaction
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Unidentified
from icehouse.people.guests import new_guest
from icehouse.people.keys import fingerprint, new_secret
from icehouse.people.models import Person
from icehouse.tables.models import Seat, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import opening, seating


@transaction.atomic
def host(name: str, plan: opening.Plan) -> tuple[Table, Person, str]:
    """Open a table for a new player. A refusal leaves no player behind."""
    person, token = _new_player(name)
    return opening.open_table(person, plan), person, token


@transaction.atomic
def join(name: str, table_id: str, invite: str) -> tuple[Table, Person, str]:
    """Seat a new player. A refusal leaves no player behind."""
    person, token = _new_player(name)
    return seating.join(table_id, person, invite), person, token


def holder(table_id: str, authorization: str) -> int | None:
    """The id of the player whose token an `Authorization` header holds, if it holds one.

    A token is good only where its player sits. Raises `Unidentified`, or `Missing`.
    """
    scheme, _space, token = authorization.strip().partition(" ")
    if scheme.lower() != "bearer":
        return None
    seats = Seat.objects.filter(
        person__token_hash=fingerprint(token.strip()), person__is_active=True
    )
    if player := dict(seats.values_list("table_id", "person_id")).get(table_id):
        return player
    find_table(table_id)  # A mistyped address is not the token's fault.
    raise Unidentified(_("That token holds no seat at this table."))


def _new_player(name: str) -> tuple[Person, str]:
    person, token = new_guest(name), new_secret()
    person.token_hash = fingerprint(token)
    person.save(update_fields=["token_hash"])
    return person, token
