"""The ways in to a stored table: by its lock, or by a copy that is checked as it is written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from icehouse.lib.rows import Condition
from icehouse.tables import policy
from icehouse.tables.models import Ending, Entry, Pulse, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange

_LONGEST_WAIT = timedelta(milliseconds=100)


class Stale(Exception):
    """The copy of a table that is in hand will not do."""


class Held(NamedTuple):
    """What a web process has in memory: a table as it was once committed, and its last pulse."""

    table: Table
    pulse: Pulse
    #: Called as a change starts to wait for the disk. It may yet fail, so nobody may be told.
    meanwhile: Callable[[Table, Sequence[Entry]], object] | None = None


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
            if not (was_overdue := _settle(change, unattended)):
                yield change
            change.save()
        if not was_overdue:
            return


@contextmanager
def change_held(held: Held, guards: Sequence[Condition]) -> Iterator[TableChange]:
    """Change a table without reading it. Raises `Stale`, with nothing stored, if it has moved on.

    The block must write nothing itself, and its refusals may be as stale as the copy.
    """
    change = TableChange(held.table.fork(), held.pulse)
    if _settle(change, unattended=False):
        raise Stale
    yield change
    commits_now = not transaction.get_connection().in_atomic_block
    with transaction.atomic(savepoint=False):
        is_stored = change.save([Condition("revision = %s", [held.table.revision]), *guards])
        if is_stored and commits_now:
            # The next player's clock must not have run while this waited for another writer.
            if change.table.stored_clock and timezone.now() - change.now > _LONGEST_WAIT:
                raise Stale
            if held.meanwhile:
                held.meanwhile(change.table, change.entries)
    if not is_stored:
        raise Stale


def _settle(change: TableChange, unattended: bool) -> bool:
    """Deal with a seat's time that has run out. Returns whether one had."""
    table, clock, patience = change.table, change.table.clock, change.table.patience
    if not any(each and each.running for each in (clock, patience)):
        return False
    now = change.uptime.confirmed if unattended else change.uptime.now
    if patience and (overdue := patience.flagged(now)):
        if table.is_under_way:  # Stopped at nothing, it lets the others claim the game.
            table.stored_patience = patience.run((), now)
            change.show()
        else:
            _progress.forfeit(change, overdue)
    elif clock and (flagged := clock.flagged(now - policy.lag_allowed(table))):
        _progress.leave(change, flagged, Ending.TIMEOUT)
    else:
        return False
    return True
