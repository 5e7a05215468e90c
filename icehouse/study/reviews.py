"""A review's life in the database: asked for, judged one move at a time, and read."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import Verdict
from games.position import ABORT, DRAW, LEAVE
from icehouse.lib.refusals import Conflict
from icehouse.study.models import Judgement
from icehouse.study.sources import Source, position_at

#: A move whose worker has died is taken by another after this long.
LEASE = timedelta(seconds=20)
#: A review shows at most this many moves, and none that lost under this many points.
MOST_MISTAKES = 5
LEAST_LOSS = 0.75


class Progress(NamedTuple):
    done: int
    total: int


def objection(source: Source) -> str:
    """Why a game cannot be reviewed, if it cannot."""
    game = source.record.start.game
    if source.table is None:
        return _("Only games that were played on this site can be reviewed.")
    if source.is_live:
        return _("A game can be reviewed only once it is over.")
    if not game.alternating or game.bot() is None:
        message = _("%(game)s has no reviews, because its moves cannot be judged one at a time.")
        return message % {"game": game.title}
    if not source.record.turns or _is_ending(source.record.turns[0].moves[0]):
        return _("This game has no moves to review.")
    return ""


def request_review(source: Source) -> None:
    """Queue each move for the worker. Asking twice changes nothing. Raises `Conflict`."""
    if reason := objection(source):
        raise Conflict(reason)
    now = timezone.now()
    judgements = []
    for ply, turn in enumerate(source.record.turns, 1):
        if _is_ending(turn.moves[0]):
            continue
        seat, move = turn.moves[0].split(":")
        before = position_at(source.record, ply - 1).dump()
        judgements.append(
            Judgement(
                table_id=source.id,
                ply=ply,
                stored_position=before,
                seat=int(seat),
                move=move,
                due_at=now,
            )
        )
    Judgement.objects.bulk_create(judgements, ignore_conflicts=True)


def claim() -> Judgement | None:
    """A move for this worker alone. Early moves go first, so a long game holds up no other."""
    now = timezone.now()
    due = Judgement.objects.filter(due_at__lte=now)
    while judgement := due.select_related("table").order_by("ply").first():
        if due.filter(pk=judgement.pk).update(due_at=now + LEASE):
            return judgement
    return None


def settle(judgement: Judgement, verdict: Verdict | None) -> None:
    best, loss = verdict or (judgement.move, 0)
    Judgement.objects.filter(pk=judgement.pk).update(due_at=None, best=best, loss=loss)


def progress(table_id: str) -> Progress:
    """The total is nought until a review is asked for."""
    judgements = Judgement.objects.filter(table_id=table_id)
    total = judgements.count()
    return Progress(judgements.filter(due_at=None).count(), total)


def mistakes(table_id: str) -> list[Judgement]:
    """The few moves that lost the most, in the order of play."""
    costly = Judgement.objects.filter(table_id=table_id, loss__gte=LEAST_LOSS)
    return sorted(costly.order_by("-loss", "ply")[:MOST_MISTAKES], key=lambda found: found.ply)


def _is_ending(written: str) -> bool:
    return written.rpartition(":")[2] in (LEAVE, DRAW, ABORT)
