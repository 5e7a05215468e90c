"""Who is winning at a table, for its spectators. Each turn is looked at once, if asked for."""

from functools import partial

from channels.db import database_sync_to_async as in_database
from django.db import transaction

from icehouse.jobs.kinds import JobKind
from icehouse.lib.bot_pool import bot_pool
from icehouse.lib.topics import announce
from icehouse.study.judging import foresee
from icehouse.study.models import Evaluation
from icehouse.tables.models import Status, Table
from icehouse.tables.selectors import find_table

_THINKING_SECONDS = 0.15


def evaluation_topic(table_id: str) -> str:
    return f"evaluation:{table_id}"


def ask_for(table: Table) -> Evaluation:
    """The latest answer. Of all who ask about one turn, in any process, the first stores a job."""
    evaluation, _is_new = Evaluation.objects.get_or_create(table_id=table.id)
    if evaluation.asked_turn < table.turn:
        with transaction.atomic():
            unasked = Evaluation.objects.filter(pk=table.id, asked_turn__lt=table.turn)
            if unasked.update(asked_turn=table.turn):
                EVALUATE.store(table_id=table.id, turn=table.turn)
    return evaluation


def clear_out() -> None:
    Evaluation.objects.exclude(table__status=Status.PLAYING).delete()


async def _evaluate(table_id: str, turn: int) -> None:
    table = await in_database(find_table)(table_id)
    if table.turn == turn and table.status == Status.PLAYING:
        question = partial(foresee, table.position)
        outlook = await bot_pool.think(question, _THINKING_SECONDS, in_spare_time=True)
        await in_database(_answer)(table_id, turn, outlook.lead)


def _answer(table_id: str, turn: int, lead: float) -> None:
    if Evaluation.objects.filter(pk=table_id, turn__lt=turn).update(turn=turn, lead=lead):
        announce(evaluation_topic(table_id))


EVALUATE = JobKind("evaluate", _evaluate)
