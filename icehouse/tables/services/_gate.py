"""The one way in to a stored table."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from icehouse.tables.models import Ending
from icehouse.tables.selectors import find_table
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange


@contextmanager
def change_table(table_id: str, *, unattended: bool = False) -> Iterator[TableChange]:
    """Lock a table, and save it afterwards unless the block raises.

    A clock that has run out is settled first, in a transaction of its own, so that it stands
    even if what follows is refused. An `unattended` caller is not serving a player, so it has no
    proof that the site is up, and judges clocks only as far as a web process has vouched.
    """
    while True:
        with transaction.atomic():
            change = TableChange(find_table(table_id, lock=True))
            if flagged := _flagged(change, unattended):
                _progress.leave(change, flagged, Ending.TIMEOUT)
            else:
                yield change
            change.save()
        if not flagged:
            return


def _flagged(change: TableChange, unattended: bool) -> tuple[int, ...]:
    clock = change.table.clock
    if clock is None or not clock.running:
        return ()
    return clock.flagged(change.uptime.confirmed if unattended else change.uptime.now)
