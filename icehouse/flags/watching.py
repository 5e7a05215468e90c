"""A job looks at each finished game that could matter, beside its players' latest ones."""

from datetime import datetime, timedelta
from itertools import groupby

from channels.db import database_sync_to_async as in_database
from django.utils import timezone

from icehouse.flags import raising, selectors
from icehouse.flags.models import Summary
from icehouse.flags.raising import Sitting
from icehouse.flags.signs import LEAST_WAIT, SIGNS, Sign
from icehouse.flags.summaries import summarise
from icehouse.jobs.kinds import JobKind
from icehouse.rivals import ratings
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.selectors import find_table


def follow(table: Table) -> None:
    """Have a game that has just ended looked at. It makes no query but the job's."""
    if _signs_at(table):
        WATCH.store(table_id=table.id)


def clear_out() -> None:
    Summary.objects.filter(ended_at__lt=timezone.now() - selectors.LOOK_BACK).delete()


def _signs_at(table: Table) -> list[Sign]:
    """Those that a table could show."""
    people = sum(not seat.bot for seat in table.seating.values())
    if not (table.ended_at and policy.goes_on_record(table)) or people < 2:
        return []
    had_time = table.ended_at - table.created_at >= timedelta(seconds=LEAST_WAIT)
    could_stall = bool(table.clock) and not table.is_slow and had_time
    return [sign for sign in SIGNS if (could_stall if sign.is_about_time else table.rated)]


async def _watch(table_id: str) -> None:
    """It looks back from that game's end, so that a late job finds what a prompt one would."""
    table = await in_database(find_table)(table_id)
    assert table.ended_at
    people = await in_database(ratings.players)(table)
    for person_id in people.values():
        for _is_about_time, run in groupby(_signs_at(table), lambda sign: sign.is_about_time):
            signs = list(run)  # They look at the same games.
            latest = await _latest(person_id, signs[0], table.ended_at)
            for sign in signs:
                if sign.find([each.showing for each in latest]):  # So it seldom takes a lock.
                    await in_database(raising.consider)(person_id, sign, latest)


async def _latest(person_id: int, sign: Sign, until: datetime) -> list[Sitting]:
    seats = await in_database(selectors.latest_games)(person_id, sign, until)
    stored = await in_database(Summary.objects.in_bulk)(list(seats))
    latest = []
    for table_id, seat in seats.items():
        summary = stored.get(table_id) or await summarise(table_id)
        if showing := summary.showing(seat):
            latest.append(Sitting(seat, summary.ended_at, showing))
    return latest


WATCH = JobKind("flags.watch", _watch, seconds=300)
