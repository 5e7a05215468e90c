"""Asking the computer about the position on a board."""

from functools import partial
from random import Random

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.bots import can_analyse, choose_move, ladder
from icehouse.guards import limits
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Conflict
from icehouse.study import edits, fair_play
from icehouse.study.judging import foresee
from icehouse.study.presenters.board_page import Passing
from icehouse.study.visits import Visit

THINKING_SECONDS = 1.0


def require_may_ask(request: HttpRequest, visit: Visit) -> None:
    """Raises a `Refusal`."""
    if not visit.trial.match.waiting:
        raise Conflict(_("The game is over."))
    fair_play.require_no_stake(visit.analysis, visit.person_id)
    edits.require_playable(visit.analysis)
    limits.STUDIES.spend_for(request)


async def advise(visit: Visit) -> Passing:
    """A bot sees no other seat's secret."""
    match = visit.trial.match
    position, seat = match.position, match.waiting[0]
    if can_analyse(position.game):
        move = (await bot_pool.think(partial(foresee, position), THINKING_SECONDS)).best
    else:
        level = ladder(position.game)[-1]
        question = partial(
            choose_move, position, seat, level, Random(), fixed=match.fixed_move(seat)
        )
        move = await bot_pool.think(question, THINKING_SECONDS)
    return Passing(
        shown=move, more={"choice": move, "choice_in_words": words(position.in_words(move))}
    )
