"""The HTTP routes. The docstrings here are the published reference."""

from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Status
from ninja.errors import HttpError, ValidationError
from ninja.params.functions import Query
from ninja.parser import Parser
from pydantic_core import from_json

from icehouse.api import (
    clubs,
    errors,
    events,
    inputs,
    my_data,
    outputs,
    people,
    push,
    seasons,
    tokens,
)
from icehouse.api.answers import NO_TABLE, PERSONAL_IF_ANY, SEATED, answers
from icehouse.api.auth import PlayersRequest, known_player, seat_token
from icehouse.api.presenters import table_json
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Invalid, Missing
from icehouse.lib.site_address import site_url
from icehouse.live.hub import hub
from icehouse.people.models import Person
from icehouse.plans import services as plans
from icehouse.plans.selectors import own_lines
from icehouse.rivals.selectors import find_person
from icehouse.tables.models import Offer, Table
from icehouse.tables.payloads import Via
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import find_table, read_turns, uptime
from icehouse.tables.services import moves, offers, presence, seating
from icehouse.tables.visibility import Viewer


class StrictJSON(Parser):
    """Reads a body. Unlike `json`, it refuses NaN, lone surrogates and deep nesting."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body.decode("utf-8-sig"), allow_inf_nan=False)


api = NinjaAPI(title="Icehouse API", version="1", openapi_url=None, parser=StrictJSON())
for _kind in (Exception, HttpError, ValidationError):
    api.add_exception_handler(_kind, errors.explain)

_Legal = Annotated[bool, Query(description="With `1`, legal moves are listed.")]
_UNINVITED = inputs.NewSeat()


@api.post(
    "tables",
    operation_id="open_table",
    summary="Open a table",
    **answers(
        201,
        outputs.TableOpened,
        {
            401: "A rated table or a challenge needs a personal token, or yours is revoked.",
            403: "An admin has blocked you, or someone whom you challenge has.",
            409: "An admin has paused new live games. The error says for how long.",
            422: "A field is wrong, or does not suit the game. The error names it.",
            429: "You have opened too many tables, or sent too many challenges.",
        },
        security=PERSONAL_IF_ANY,
    ),
)
def open_table(request: HttpRequest, body: inputs.NewTable) -> Status[outputs.TableOpened]:
    """You take a seat, and get an invite for the others. If bots fill them, the game starts."""
    known = known_player(request)
    asker = known.person.pk if known else None
    plan = body.plan([_challenged(public_id) for public_id in body.challenge or ()])
    limits.NEW_TABLES.spend_for(request, asker)
    if plan.bots:
        limits.BOT_GAMES.spend_for(request, asker)
    if not known:
        limits.NEW_GUESTS.spend(client_address(request))
    table, (person, token) = tokens.host(request, known, body.name or "", plan)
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
    **answers(
        201,
        outputs.SeatTaken,
        NO_TABLE
        | {
            401: "A rated table needs a personal token, or yours is revoked.",
            403: "The invite is wrong, the seats are kept for others, or a player has blocked you.",
            409: "The table is full or has closed, or an admin has paused new live games.",
            422: "The name is too long or invisible, or a field is not text.",
            429: "Too many players have come from your network. The error says how long to wait.",
        },
        security=PERSONAL_IF_ANY,
    ),
)
def take_seat(
    request: HttpRequest, table_id: str, body: inputs.NewSeat = _UNINVITED
) -> Status[outputs.SeatTaken]:
    """The game starts when the last seat fills. With a personal token, it accepts a challenge."""
    if known := known_player(request):
        limits.COMMANDS.spend(known.person.pk)
    else:
        limits.NEW_GUESTS.spend(client_address(request))
    table, (person, token) = tokens.join(
        request, known, body.name or "", table_id, body.invite or ""
    )
    return Status(201, {"seat": _seat_number(table, person), "token": token})


@api.delete(
    "tables/{table_id}/seats",
    operation_id="leave_seat",
    summary="Decline a challenge, or stand up",
    auth=seat_token,
    **answers(
        200,
        outputs.Table,
        SEATED | {409: "A move has been made, or the seat is one that cannot be left."},
    ),
)
def leave_seat(request: PlayersRequest, table_id: str) -> outputs.Table:
    """Only before the first move. After it, the move `leave` resigns."""
    limits.COMMANDS.spend(request.auth)
    seating.stand_up(table_id, request.auth)
    return _shown(find_table(table_id), None, legal=False)


@api.get(
    "tables/{table_id}",
    operation_id="read_table",
    summary="Read a table",
    **answers(
        200,
        outputs.Table,
        NO_TABLE
        | {
            401: "A token was sent, and holds no seat at this table.",
            422: "`legal` is neither true nor false.",
        },
        security=[{}, {"SeatToken": []}],
    ),
)
def read_table(request: HttpRequest, table_id: str, legal: _Legal = False) -> outputs.Table:
    """Anyone may. A token adds its `seat`, and that seat's own `sealed` move and `plans`."""
    known = tokens.reader(table_id, request.headers.get("Authorization", ""))
    player, table = known.person.pk if known else None, find_table(table_id)
    presence.show_up(table, player)
    return _shown(table, player, legal)


@api.post(
    "tables/{table_id}/moves",
    operation_id="make_move",
    summary="Make a move",
    auth=seat_token,
    **answers(
        200,
        outputs.Table,
        SEATED
        | {
            409: "The move is for another turn, your seat is not awaited, no game is running, "
            "or the `id` was used for another move.",
            422: "The move is unreadable or illegal, or a field is wrong.",
        },
    ),
)
def make_move(
    request: PlayersRequest, table_id: str, body: inputs.NewMove, legal: _Legal = False
) -> outputs.Table:
    """A move that is already stored for your seat and that turn gets 200 and changes nothing. With
    the same `id`, so does one that you took back. The move `leave` resigns, whatever the turn.
    """
    limits.COMMANDS.spend(request.auth)
    held = hub.held(table_id)
    table = moves.play(
        table_id, request.auth, body.turn, body.move, body.id or "", via=Via.API, held=held
    )
    return _shown(table, request.auth, legal)


@api.delete(
    "tables/{table_id}/moves/{turn}",
    operation_id="unseal_move",
    summary="Take back a sealed move",
    auth=seat_token,
    **answers(
        200, outputs.Table, SEATED | {409: "It is too late: the move has been revealed, or fixed."}
    ),
)
def unseal_move(
    request: PlayersRequest, table_id: str, turn: int, legal: _Legal = False
) -> outputs.Table:
    """Where seats move at once, and while another still owes its move. Yours is awaited again."""
    limits.COMMANDS.spend(request.auth)
    return _shown(moves.unseal(table_id, request.auth, turn), request.auth, legal)


@api.put(
    "tables/{table_id}/plans",
    operation_id="plan_moves",
    summary="Plan your answers in a slow game",
    auth=seat_token,
    **answers(
        200,
        outputs.Table,
        SEATED
        | {
            409: "The lines are for another turn, it is your move, no game is running, or it is "
            "not one of days a move in which seats alternate.",
            422: "A line is illegal, two answer one move differently, they have over 200 moves, or "
            "a field is wrong.",
        },
    ),
)
def plan_moves(
    request: PlayersRequest, table_id: str, body: inputs.NewPlans, legal: _Legal = False
) -> outputs.Table:
    """These take the place of your earlier plans, and nobody else can tell. When your opponent's
    move starts a line, the server plays your answer if it is legal, and keeps the rest of the lines
    that still apply. Any other move, a takeback or a change of the seat's holder clears them.
    """
    limits.COMMANDS.spend(request.auth)
    edit = plans.replace(table_id, request.auth, body.turn, body.lines)
    return _shown(edit.table, request.auth, legal)


@api.post(
    "tables/{table_id}/offers",
    operation_id="make_offer",
    summary="Offer or accept a draw, a takeback or a rematch",
    auth=seat_token,
    **answers(
        200,
        outputs.Table,
        SEATED
        | {
            409: "You cannot ask for that now, as for a rematch before the game's end, or "
            "while an admin has paused new live games."
        },
    ),
)
def make_offer(
    request: PlayersRequest, table_id: str, body: inputs.NewOffer, legal: _Legal = False
) -> outputs.Table:
    """It happens once every player has asked for it. The next turn voids an offer. Asking for a
    takeback while one is offered accepts it as it was offered.
    """
    limits.COMMANDS.spend(request.auth)
    if (offer := Offer(body.offer)) == Offer.REMATCH:
        limits.NEW_TABLES.spend_for(request, request.auth)
    return _shown(offers.make(table_id, request.auth, offer), request.auth, legal)


@api.get(
    "tables/{table_id}/record",
    operation_id="read_record",
    summary="Download the record",
    **answers(
        200,
        None,
        NO_TABLE,
        responses={200: {"content": {"text/plain": {"schema": {"type": "string"}}}}},
    ),
)
def read_record(request: HttpRequest, table_id: str) -> HttpResponse:
    """The game record as text, without moves that are still sealed."""
    table = find_table(table_id)
    record = table_record(table, read_turns(table), site_url(request))
    disposition = {"Content-Disposition": f'inline; filename="{table.game}-{table.id}.ice"'}
    return HttpResponse(record, "text/plain; charset=utf-8", headers=disposition)


for _router in (
    people.router,
    my_data.router,
    push.router,
    clubs.router,
    events.router,
    seasons.router,
):
    api.add_router("", _router)


def _challenged(public_id: str) -> Person:
    try:
        return find_person(public_id)
    except Missing:
        raise Invalid(_("There is nobody with that id.")) from None


def _shown(table: Table, player: int | None, legal: bool) -> outputs.Table:
    now = uptime().now if table.stored_clock else 0
    viewer = Viewer.of(table, player)
    return table_json(table, viewer, now, legal=legal, plans=own_lines(table, player))


def _seat_number(table: Table, person: Person) -> int:
    seat = table.seat_of(person.pk)
    assert seat
    return seat.number
