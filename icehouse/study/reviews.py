"""Which games can be reviewed, and what a stored review holds."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games import Game
from games.bots import can_analyse
from games.position import ABORT, DRAW, LEAVE
from icehouse.study.judging import Judgement, chances
from icehouse.study.models import Review
from icehouse.study.sources import Source

#: A review shows at most this many moves a side, and none that lost under this many points.
MOST_MISTAKES = 5
LEAST_LOSS = 0.75
#: Others wait while a game is reviewed.
MOST_MOVES = 1000


def suits(game: Game[Any]) -> bool:
    return game.is_reviewable and can_analyse(game)


def objection(source: Source) -> str:
    """Why a game cannot be reviewed, if it cannot."""
    game = source.record.start.game
    if source.is_live:
        return _("A game can be reviewed only once it is over.")
    if not suits(game):
        message = _("%(game)s has no reviews, because its moves cannot be judged one at a time.")
        return message % {"game": game.title}
    if not (moves := moves_to_judge(source)):
        return _("This game has no moves to review.")
    if len(moves) > MOST_MOVES and not find(source.id):
        return _("A game of over %(most)d moves is too long to review.") % {"most": MOST_MOVES}
    return ""


def moves_to_judge(source: Source) -> list[tuple[int, str]]:
    """With its ply, each that the players made themselves, and on the board."""
    moves = (turn.moves[-1].rpartition(":")[2] for turn in source.record.turns)
    return [
        (ply, move)
        for ply, move in enumerate(moves, 1)
        if ply > source.opening and move not in (LEAVE, DRAW, ABORT)
    ]


def find(source_id: str) -> Review | None:
    return Review.objects.filter(Q(table=source_id) | Q(saved_game=source_id)).first()


def judged(review: Review) -> list[Judgement]:
    return [
        Judgement(ply, seat, loss, tuple(line), *rest)
        for ply, seat, loss, line, *rest in review.judgements
    ]


def is_dated(review: Review) -> bool:
    """Whether it was made before its game had an engine, and so has no graph and no lines."""
    has_leads = any(each.lead is not None for each in judged(review))
    return review.is_finished and not has_leads


def costliest(judgements: Iterable[Judgement]) -> list[Judgement]:
    """The few that did the most harm to their maker's chances, in the order of play.

    The last that gave the lead away is always one: near the end, a single point can do that.
    """
    costly = [each for each in judgements if each.loss >= LEAST_LOSS]
    decider = max((each.ply for each in costly if _turns_the_game(each)), default=None)
    costly.sort(key=lambda each: (each.ply != decider, -_harm(each), -each.loss, each.ply))
    return sorted(costly[:MOST_MISTAKES], key=lambda each: each.ply)


def _own_leads(judgement: Judgement) -> tuple[float, float]:
    """Its maker's, before and after. Where a review stored none, the game counts as level."""
    if judgement.lead is None:
        return 0, -judgement.loss
    after = judgement.lead if judgement.seat == 1 else -judgement.lead
    return round(after + judgement.loss, 2), after


def _harm(judgement: Judgement) -> float:
    before, after = _own_leads(judgement)
    return chances(before) - chances(after)


def _turns_the_game(judgement: Judgement) -> bool:
    before, after = _own_leads(judgement)
    return judgement.lead is not None and before >= 0 >= after


def mistakes(source_id: str) -> list[Judgement]:
    """All that the game's review has found, if it has one."""
    review = find(source_id)
    return [each for each in judged(review) if each.loss >= LEAST_LOSS] if review else []


def mistake_at(source_id: str, ply: int) -> Judgement | None:
    return next((each for each in mistakes(source_id) if each.ply == ply), None)
