"""Packing finished games, a while after they end, so that no move pays for it."""

import asyncio
import logging
from datetime import timedelta

from channels.db import database_sync_to_async
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from icehouse.jobs.kinds import JobKind
from icehouse.jobs.models import Job
from icehouse.lib.database import OUTAGES
from icehouse.lib.failures import Failures
from icehouse.tables.models import PACKED_KINDS, Entry, Kind, Pack, Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.selectors import moves_in_force

#: Its players are still looking a game over for this long.
LEFT_FOR = timedelta(minutes=10)
_GAMES_A_JOB = 200
#: Between two games, so that the database is mostly free for moves.
_PAUSE_SECONDS = 0.03

_log = logging.getLogger(__name__)


def unpacked(age: timedelta = timedelta()) -> QuerySet[Table, str]:
    """The ids of the tables to pack that ended at least this long ago, the oldest first."""
    tables = Table.objects.filter(awaits_packing=True, ended_at__lte=timezone.now() - age)
    return tables.order_by("ended_at").values_list("id", flat=True)


@transaction.atomic
def pack(table_id: str) -> None:
    """The log reads the same afterwards, so nobody is told. A damaged one is left as it is."""
    if not Table.objects.filter(pk=table_id, awaits_packing=True).update(awaits_packing=False):
        return
    # The model's own manager deletes nothing.
    rows: QuerySet[Entry] = QuerySet(Entry).filter(table=table_id)
    try:
        log = list(rows.filter(kind__in=[*PACKED_KINDS, Kind.TAKEN_BACK]))
        moves = moves_in_force(log)
    except DAMAGE:
        _log.warning("Table %s is damaged, and was not packed", table_id)
        return
    entries = (entry for entry in log if entry.kind in PACKED_KINDS)
    Pack.of(table_id, entries, moves).save(force_insert=True)
    rows.filter(kind__in=PACKED_KINDS).delete()


def schedule() -> None:
    """Have a job pack whatever is due, unless one is already at it."""
    if not Job.objects.filter(kind=PACK.name, given_up_at=None).exists():
        _store_job_if_due()


def _store_job_if_due() -> None:
    if unpacked(LEFT_FOR).exists():
        PACK.store()


def _next_ids() -> list[str]:
    return list(unpacked(LEFT_FOR)[:_GAMES_A_JOB])


async def _pack_some() -> None:
    failures = Failures(unless=OUTAGES)
    for table_id in await database_sync_to_async(_next_ids)():
        with failures.kept(table_id):
            await database_sync_to_async(pack)(table_id)
        await asyncio.sleep(_PAUSE_SECONDS)
    failures.raise_any()
    await database_sync_to_async(_store_job_if_due)()


PACK = JobKind("tables.pack", _pack_some, seconds=600)
