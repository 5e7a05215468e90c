"""What they typed beside their moves: a refused one, an odd spelling, a program's own ids."""

from collections.abc import Collection, Sequence
from functools import partial

from games import Phrase
from icehouse.belongings import logs
from icehouse.belongings.erasing import rewriting
from icehouse.lib.text import ERASED
from icehouse.tables.models import Entry, Kind, Pack, Table

_TABLES_AT_ONCE = 5


def erase(selves: Collection[int]) -> None:
    rewriting.rewrite_tables(logs.tables_of(selves), partial(_erase_at, selves), _TABLES_AT_ONCE)


def _erase_at(selves: Collection[int], table_ids: Sequence[str]) -> None:
    tables = Table.objects.only("host", "one_device").in_bulk(table_ids)
    for table_id, log in logs.whole_logs(table_ids).items():
        theirs = logs.from_their_seat(tables[table_id], log, selves)
        changed = [entry for entry in theirs if _strip(entry)]
        rewriting.store(entry for entry in changed if entry.pk)
        if not all(entry.pk for entry in changed):
            pack = Pack.of(table_id, (entry for entry in log if not entry.pk), [])
            Pack.objects.filter(table=table_id).update(compressed=pack.compressed)


def _strip(entry: Entry) -> bool:
    """Returns whether there was anything to take out."""
    before = entry.data, entry.client_id
    entry.data = {key: value for key, value in entry.data.items() if key != "sent"}
    entry.client_id = ""
    if entry.kind == Kind.REFUSED:  # The reason may quote the move.
        entry.data |= {"move": ERASED, "reason": Phrase(ERASED).dump()}
    return (entry.data, entry.client_id) != before
