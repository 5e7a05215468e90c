"""A second try at a move that a review found wanting. Each try stays, as a variation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from asgiref.sync import sync_to_async
from django.utils.translation import gettext as _

from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.i18n import words
from icehouse.lib.refusals import Missing
from icehouse.study import addresses, fair_play, reviews
from icehouse.study.analysis import Analysis
from icehouse.study.judging import SECONDS_A_MOVE, Judgement, judge
from icehouse.study.presenters import findings
from icehouse.study.presenters.board_page import Passing
from icehouse.study.sources import position_at
from icehouse.study.visits import Visit

#: Points. The computer cannot tell apart moves that are closer than this.
_AS_GOOD = 0.35


def posed(visit: Visit, ply: int = 0) -> Visit:
    """With the board before the mistake at `ply`, or else as its address has it."""
    source = visit.analysis.source
    if ply and not visit.reading:
        visit = replace(visit.at(visit.analysis.at(source.node_at(ply - 1))), retry=ply)
    if not visit.retry:
        return visit
    if visit.reading or visit.analysis.node != source.node_at(visit.retry - 1):
        return replace(visit, retry=0)
    _mistake(visit, visit.retry)
    return visit


def revealing(visit: Visit, ply: int) -> Callable[[Analysis, int], Analysis]:
    """The edit that adds what the computer would have played instead."""
    line = " ".join(_mistake(visit, ply).line)
    return lambda at, _author: at.at(at.source.node_at(ply - 1)).following(line, 1)


def revealed(visit: Visit, ply: int) -> Passing:
    """What is said once `revealing` has been done."""
    mistake = _mistake(visit, ply)
    move = words(visit.analysis.position.in_words(mistake.best))
    status = _("Better than the move played: %(move)s") % {"move": move}
    return _verdict(visit.analysis, mistake, status, solved=True)


async def judged(tried: Visit) -> tuple[Visit, Passing]:
    """`tried` is just after the try."""
    analysis = tried.analysis
    mistake = await sync_to_async(_mistake)(tried, tried.retry)
    move = analysis.tree.nodes[analysis.node].moves[0].partition(":")[2]
    verdict = None
    if move != mistake.best:
        before = position_at(analysis.source.record, mistake.ply - 1)
        question = partial(judge, mistake.ply, before, move)
        verdict = await bot_pool.think(question, SECONDS_A_MOVE, in_spare_time=True)
    return await sync_to_async(_outcome)(tried, mistake, verdict)


def _mistake(visit: Visit, ply: int) -> Judgement:
    source = visit.analysis.source
    fair_play.require_may_read_review(source, visit.person_id)
    if not (source.id and (mistake := reviews.mistake_at(source.id, ply))):
        raise Missing(_("No review has found a mistake in this move."))
    return mistake


def _outcome(tried: Visit, mistake: Judgement, verdict: Judgement | None) -> tuple[Visit, Passing]:
    """A poor try is followed by the answer that shows it up."""
    analysis, source = tried.analysis, tried.analysis.source
    is_same = analysis.position == position_at(source.record, mistake.ply)
    solved = verdict is None or (verdict.loss <= _AS_GOOD and not is_same)
    if verdict is None:
        feedback = _("That is the computer’s choice too.")
    elif solved:
        feedback = _("That is as good as the computer’s choice.")
    elif is_same:
        feedback = _("That is what was played in the game.")
    elif verdict.loss < mistake.loss - _AS_GOOD:
        feedback = _("That beats the move played, but there is better still.")
    else:
        feedback = _("That is no better than the move played.")
    onward = mistake.line[1:] if verdict is None else [verdict.reply] * (not (solved or is_same))
    if addresses.fits_a_link(longer := analysis.following(" ".join(onward), 0)):
        analysis = longer
    status = f"{_('Yes!') if solved else _('Not quite.')} {feedback}"
    return replace(tried.at(analysis), retry=0), _verdict(analysis, mistake, status, solved=solved)


def _verdict(analysis: Analysis, mistake: Judgement, status: str, *, solved: bool) -> Passing:
    own = (each for each in reviews.mistakes(analysis.source.id) if each.seat == mistake.seat)
    later = [each.ply for each in reviews.costliest(own) if each.ply > mistake.ply]
    more = {
        "tried": mistake.ply,
        "solved": solved,
        "retry_url": findings.retry_url(analysis, mistake.ply),
        "next_url": later and not analysis.study_id and findings.retry_url(analysis, later[0]),
    }
    return Passing(status=status, more=more)
