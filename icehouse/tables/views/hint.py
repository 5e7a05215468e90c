"""The move that the computer would play, for someone who is playing it."""

from functools import partial
from random import Random

from asgiref.sync import sync_to_async
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.bots import choose_move, ladder
from icehouse.board import pick_name
from icehouse.guards import limits
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Forbidden
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.selectors import find_table
from icehouse.tables.visibility import Viewer, sealed_move

_HINT_SECONDS = 0.8


@require_POST
async def hint(request: HttpRequest, table_id: str) -> JsonResponse:
    table, seat, fixed = await sync_to_async(_asker)(request, table_id)
    level = ladder(table.rules)[-1]
    question = partial(choose_move, table.position, seat, level, Random(), fixed=fixed)
    move = await bot_pool.think(question, _HINT_SECONDS)
    picks = [pick_name(choice) for choice in table.position.menu(seat).trace(move) or ()]
    text = _("Hint: %(move)s") % {"move": words(table.position.in_words(move))}
    return JsonResponse({"turn": table.turn, "text": text, "picks": picks})


def _asker(request: HttpRequest, table_id: str) -> tuple[Table, int, str | None]:
    """The table, the seat, and the move that it has fixed in secret, if any."""
    limits.STUDIES.spend_for(request)
    table = find_table(table_id)
    viewer = Viewer.of(table, request.user.pk)
    seat = viewer.seat
    if seat is None or not policy.may_ask_hint(table, seat):
        raise Forbidden(_("Hints are for your own move, in a game against the computer."))
    return table, seat, sealed_move(table, viewer) if table.position.fixed_seats else None
