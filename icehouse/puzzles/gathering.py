"""Once a game has been reviewed, a job keeps its clearest mistakes for those who made them."""

from functools import partial

from channels.db import database_sync_to_async as in_database
from django.db import transaction
from django.utils import timezone

from icehouse.jobs.kinds import JobKind
from icehouse.lib.bot_pool import bot_pool
from icehouse.people.models import Person
from icehouse.puzzles.models import Mistake
from icehouse.puzzles.proofs import CLEAR_LOSS, Correction, correct
from icehouse.study import reviews
from icehouse.study.judging import Judgement
from icehouse.study.models import Review
from icehouse.study.movers import movers
from icehouse.study.sources import find_source, position_at
from icehouse.tables.models import Table

#: For one person. The oldest go first.
MOST_KEPT = 200
#: Of processor time. It ends the thought first only where the engine is not compiled.
_SECONDS_A_MISTAKE = 1


def follow(review: Review, **_signal: object) -> None:
    if review.table_id and _candidates(review):
        GATHER.store(table_id=review.table_id)


def _candidates(review: Review) -> list[Judgement]:
    # A puzzle opens on the move before it, so a game's first move makes none.
    clear = [each for each in reviews.judged(review) if each.loss >= CLEAR_LOSS and each.ply > 1]
    seats = sorted({each.seat for each in clear})
    return [
        each for seat in seats for each in reviews.costliest(e for e in clear if e.seat == seat)
    ]


async def _gather(table_id: str) -> None:
    if not (review := await in_database(reviews.find)(table_id)):
        return
    source = await in_database(find_source)(table_id)
    assert source.table
    if source.table.one_device:
        return
    made_by, moves = await in_database(movers)(source.table), dict(reviews.moves_to_judge(source))
    for each in _candidates(review):
        if (person := made_by.get(each.ply)) and not person.is_program and each.ply in moves:
            position = position_at(source.record, each.ply - 1)
            question = partial(correct, position, moves[each.ply], each.best)
            if found := await bot_pool.think(question, _SECONDS_A_MISTAKE, in_spare_time=True):
                await in_database(_keep)(person.pk, source.table, each.ply, found)


@transaction.atomic
def _keep(person_id: int, table: Table, ply: int, found: Correction) -> None:
    """The person may have signed in, or deleted themselves, while the engine thought."""
    person = Person.objects.select_for_update().get(pk=person_id)
    if person.heir_id:
        _keep(person.heir_id, table, ply, found)
    elif person.is_active:
        fields = {"person": person, "due_at": timezone.now(), **found._asdict()}
        Mistake.objects.get_or_create(fields, table=table, ply=ply)
        older = Mistake.objects.filter(person=person).order_by("-pk")[MOST_KEPT:]
        Mistake.objects.filter(pk__in=list(older.values_list("pk", flat=True))).delete()


GATHER = JobKind("puzzles.gather", _gather, seconds=600)
