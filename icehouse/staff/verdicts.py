"""The engine's verdicts as the admin gets them: on finished games only, and without asking."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from icehouse.study import fair_play, reviewer, reviews
from icehouse.study.judging import Judgement
from icehouse.study.models import Review
from icehouse.study.presenters.findings import cost
from icehouse.study.sources import find_source
from icehouse.tables.models import Table
from icehouse.tables.payloads import DAMAGE


def reviews_of(tables: Sequence[Table]) -> dict[str, Review]:
    """By table, finished or not. Those that can have one and have none join the reviews' queue."""
    ended = [table for table in tables if table.has_ended and table.turns > table.opening]
    stored = Review.objects.filter(table__in=ended)
    found = {str(review.table_id): review for review in stored}
    in_hand = {key for key, each in found.items() if each.is_finished or reviewer.progress(each)}
    lacking = [table for table in ended if table.id not in in_hand and table.rules.is_reviewable]
    for table in lacking:
        _ask_for(table)
    return {str(review.table_id): review for review in stored.all()} if lacking else found


def _ask_for(table: Table) -> None:
    try:
        if not reviews.objection(source := find_source(table.id)):
            reviewer.request_review(source)
    except DAMAGE:  # The table's own page says what is wrong.
        return


def would_advise(table: Table, admin_id: int | None) -> bool:
    """Whether this game went by a position that the admin now has in a game of their own."""
    return admin_id is not None and fair_play.bears_on_own_game(find_source(table.id), admin_id)


def in_words(judgement: Judgement) -> str:
    if not is_mistake(judgement):
        return _("Sound") if judgement.loss else _("As good as the best")
    return _("%(cost)s: better was %(move)s") % {"cost": cost(judgement), "move": judgement.best}


def is_mistake(judgement: Judgement) -> bool:
    return judgement.loss >= reviews.LEAST_LOSS
