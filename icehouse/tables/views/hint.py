"""The move that the computer would play, for someone who is playing it."""

from functools import partial
from random import Random

from asgiref.sync import sync_to_async
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.bots import choose_move
from icehouse.board import pick_name
from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.refusals import Forbidden, Refusal
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer

_HINT_SECONDS = 0.8


@require_POST
async def hint(request: HttpRequest, table_id: str) -> JsonResponse:
    try:
        table, seat = await sync_to_async(_asker)(request, table_id)
    except Refusal as refusal:
        return JsonResponse({"error": str(refusal)}, status=refusal.status)
    question = partial(choose_move, table.position, seat, "hard", Random())
    move = await bot_pool.think(question, _HINT_SECONDS)
    picks = [pick_name(choice) for choice in table.position.menu(seat).trace(move) or ()]
    text = _("Try %(move)s, as shown on the board.") % {"move": move}
    return JsonResponse({"turn": table.turn, "text": text, "picks": picks})


def _asker(request: HttpRequest, table_id: str) -> tuple[Table, int]:
    limits.STUDIES.spend(client_address(request))
    table = find_table(table_id)
    seat = Viewer.of(table, request.user.pk).seat
    if seat is None or not policy.may_ask_hint(table, seat):
        raise Forbidden(_("Hints are for your own move, in a game against the computer."))
    return table, seat
