"""The HTTP routes. The docstrings here are the published reference."""

import codecs
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Status
from ninja.errors import HttpError, ValidationError
from ninja.params.functions import Query
from ninja.parser import Parser
from ninja.security.http import HttpAuthBase
from pydantic_core import from_json

from icehouse.api import errors, inputs, outputs, tokens
from icehouse.api.presenters import table_json
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.site_address import site_url
from icehouse.people.models import Person
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import find_table, read_turns, uptime
from icehouse.tables.services import moves, offers
from icehouse.tables.visibility import Viewer


class StrictJSON(Parser):
    """Unlike `json`, it refuses NaN, lone surrogates and deep nesting."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body.removeprefix(codecs.BOM_UTF8), allow_inf_nan=False)


class SeatToken(HttpAuthBase):
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> int | None:
        assert request.resolver_match
        table_id = request.resolver_match.kwargs["table_id"]
        return tokens.holder(table_id, request.headers.get("Authorization", ""))


class PlayersRequest(HttpRequest):
    """A request that `SeatToken` has let through."""

    auth: int


api = NinjaAPI(title="Icehouse API", version="1", openapi_url=None, parser=StrictJSON())
for _kind in (Exception, HttpError, ValidationError):
    api.add_exception_handler(_kind, errors.explain)

_token = SeatToken()
_Legal = Annotated[bool, Query(description="With `1`, legal moves are listed.")]
_UNINVITED = inputs.NewSeat()


def _answers(status: int, answer: Any, *refusals: int) -> dict[int, Any]:
    return {status: answer} | dict.fromkeys(sorted({400, 413, 503, *refusals}), outputs.Error)


@api.post(
    "tables",
    operation_id="open_table",
    summary="Open a table",
    response=_answers(201, outputs.TableOpened, 422, 429),
)
def open_table(request: HttpRequest, body: inputs.NewTable) -> Status[outputs.TableOpened]:
    """You take a seat, and get an invite for the others. If bots fill them, the game starts."""
    plan, address = body.plan(), client_address(request)
    limits.NEW_TABLES.spend(address)
    if plan.bots:
        limits.BOT_GAMES.spend(address)
    limits.NEW_GUESTS.spend(address)
    table, person, token = tokens.host(body.name or "", plan)
    site = site_url(request)
    opened: outputs.TableOpened = {
        "id": table.id,
        "url": site + table.get_absolute_url(),
        "invite": table.invite,
        "invite_url": site + table.invite_path,
        "seat": _seat_number(table, person),
        "token": token,
    }
    return Status(201, opened)


@api.post(
    "tables/{table_id}/seats",
    operation_id="take_seat",
    summary="Take a seat",
    response=_answers(201, outputs.SeatTaken, 403, 404, 409, 422, 429),
)
def take_seat(
    request: HttpRequest, table_id: str, body: inputs.NewSeat = _UNINVITED
) -> Status[outputs.SeatTaken]:
    """The game starts when the last seat fills. A wrong invite gets 403, and a full table 409."""
    limits.NEW_GUESTS.spend(client_address(request))
    table, person, token = tokens.join(body.name or "", table_id, body.invite or "")
    return Status(201, {"seat": _seat_number(table, person), "token": token})


@api.get(
    "tables/{table_id}",
    operation_id="read_table",
    summary="Read a table",
    response=_answers(200, outputs.Table, 401, 404, 422),
    openapi_extra={"security": [{}, {"SeatToken": []}]},
)
def read_table(request: HttpRequest, table_id: str, legal: _Legal = False) -> outputs.Table:
    """Anyone may. A token adds its `seat`, and that seat's own `sealed` move."""
    player = _token(request)
    return _shown(find_table(table_id), player, legal)


@api.post(
    "tables/{table_id}/moves",
    operation_id="make_move",
    summary="Make a move",
    auth=_token,
    response=_answers(200, outputs.Table, 401, 403, 404, 409, 422, 429),
)
def make_move(
    request: PlayersRequest, table_id: str, body: inputs.NewMove, legal: _Legal = False
) -> outputs.Table:
    """A move that is already stored for your seat and that turn, or a repeat of an `id`, gets 200
    and changes nothing. Otherwise another turn, a seat that is not awaited or a finished game
    gets 409, and an unreadable or illegal move 422. The move `leave` resigns, whatever the turn.
    """
    limits.COMMANDS.spend(request.auth)
    table = moves.play(table_id, request.auth, body.turn, body.move, body.id or "")
    return _shown(table, request.auth, legal)


@api.delete(
    "tables/{table_id}/moves/{turn}",
    operation_id="unseal_move",
    summary="Take back a sealed move",
    auth=_token,
    response=_answers(200, outputs.Table, 401, 403, 404, 409, 422, 429),
)
def unseal_move(
    request: PlayersRequest, table_id: str, turn: int, legal: _Legal = False
) -> outputs.Table:
    """Your seat is awaited again. Once the turn has been revealed, the answer is 409."""
    limits.COMMANDS.spend(request.auth)
    return _shown(moves.unseal(table_id, request.auth, turn), request.auth, legal)


@api.post(
    "tables/{table_id}/offers",
    operation_id="make_offer",
    summary="Offer or accept a draw, a takeback or a rematch",
    auth=_token,
    response=_answers(200, outputs.Table, 401, 403, 404, 409, 422, 429),
)
def make_offer(
    request: PlayersRequest, table_id: str, body: inputs.NewOffer, legal: _Legal = False
) -> outputs.Table:
    """It happens once every player has asked for it. The next turn voids an offer."""
    limits.COMMANDS.spend(request.auth)
    if (offer := Offer(body.offer)) == Offer.REMATCH:
        limits.NEW_TABLES.spend(client_address(request))
    return _shown(offers.make(table_id, request.auth, offer), request.auth, legal)


@api.get(
    "tables/{table_id}/record",
    operation_id="read_record",
    summary="Download the record",
    response=_answers(200, None, 404),
    openapi_extra={"responses": {200: {"content": {"text/plain": {"schema": {"type": "string"}}}}}},
)
def read_record(request: HttpRequest, table_id: str) -> HttpResponse:
    """The game record as text, without moves that are still sealed."""
    table = find_table(table_id)
    record = table_record(table, read_turns(table), site_url(request))
    disposition = {"Content-Disposition": f'inline; filename="{table.game}-{table.id}.ice"'}
    return HttpResponse(record, "text/plain; charset=utf-8", headers=disposition)


def _shown(table: Table, player: int | None, legal: bool) -> outputs.Table:
    now = uptime().now if table.stored_clock else 0
    return table_json(table, Viewer.of(table, player), now, legal=legal)


def _seat_number(table: Table, person: Person) -> int:
    seat = table.seat_of(person.pk)
    assert seat
    return seat.number
