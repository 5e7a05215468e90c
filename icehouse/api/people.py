"""The routes about people. The docstrings here are the published reference."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Status

from icehouse.api import inputs, outputs
from icehouse.api.answers import PERSONAL, PERSONAL_IF_ANY, answers
from icehouse.api.auth import PersonsRequest, caller, personal_token
from icehouse.api.me import me_json
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.site_address import site_url
from icehouse.notices import memos
from icehouse.people import credentials, guests, tokens
from icehouse.people.admission import newcomer
from icehouse.people.models import CredentialKind
from icehouse.rivals import selectors

router = Router()


@router.post(
    "people",
    operation_id="make_person",
    summary="Make a lasting identity",
    **answers(
        201,
        outputs.PersonMade,
        {
            401: "The site is invited, and there is no `invite`.",
            403: "The site is invited, and the `invite` is wrong, used up, expired or revoked.",
            422: "The name is too long or invisible, or a field is wrong.",
            429: "Too many players have come from your network. The error says how long to wait.",
        },
    ),
)
def make_person(request: HttpRequest, body: inputs.NewPerson) -> Status[outputs.PersonMade]:
    """Its personal token is good at every table where it sits, and lets it be challenged."""
    limits.NEW_GUESTS.spend(client_address(request))
    make = guests.new_program if body.program else guests.new_guest
    with transaction.atomic():
        person = newcomer(request, partial(make, body.name))
        token = credentials.issue(CredentialKind.PERSONAL_TOKEN, person)
    url = site_url(request) + person.get_absolute_url()
    return Status(201, {"id": person.public_id, "url": url, "token": token})


@router.get(
    "people/{person_id}",
    operation_id="read_person",
    summary="Read a person",
    **answers(
        200,
        outputs.Person,
        {
            401: "A personal token was sent, and is mistyped or revoked.",
            404: "There is nobody with that id, or their identity is deleted.",
        },
        security=PERSONAL_IF_ANY,
    ),
)
def read_person(request: HttpRequest, person_id: str) -> outputs.Person:
    """Anyone may. A personal token adds your `record` against them."""
    asker, person = caller(request), selectors.find_person(person_id)
    shown: outputs.Person = {
        "id": person.public_id,
        "name": person.name,
        "program": person.is_program,
        "ratings": {
            game: {
                "rating": rating.value,
                "games": rating.games,
                "provisional": rating.is_provisional,
            }
            for game, rating in selectors.ratings_of(person).items()
        },
    }
    if asker:
        wins, draws, losses = selectors.records_against(asker.pk, [person.pk])[person.pk]
        shown["record"] = {"wins": wins, "draws": draws, "losses": losses}
    return shown


@router.get(
    "me",
    operation_id="read_me",
    summary="See what waits for you",
    auth=personal_token,
    **answers(200, outputs.Me, PERSONAL),
)
def read_me(request: PersonsRequest) -> outputs.Me:
    """Your open and running tables, and the challenges that you have yet to answer."""
    return me_json(request.auth)


@router.post(
    "me/warnings/{int:warning_id}/acknowledge",
    operation_id="acknowledge_warning",
    summary="Acknowledge an admin's warning",
    auth=personal_token,
    **answers(200, outputs.Me, PERSONAL),
)
def acknowledge_warning(request: PersonsRequest, warning_id: int) -> outputs.Me:
    """One that no longer waits changes nothing."""
    memos.acknowledge(request.auth, warning_id)
    return me_json(request.auth)


@router.delete(
    "me/token",
    operation_id="revoke_token",
    summary="Revoke your personal token",
    auth=personal_token,
    **answers(204, None, PERSONAL),
)
def revoke_token(request: PersonsRequest) -> Status[None]:
    """Its streams close. An identity made through the API has no other way in."""
    tokens.revoke(request.auth)
    return Status(204, None)
