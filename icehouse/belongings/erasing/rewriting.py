"""The one exception to a log being append-only. It changes words, and nothing of the game."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from icehouse.lib.batches import batches
from icehouse.tables.models import Entry, Table


def rewrite_tables(
    table_ids: Collection[str], step: Callable[[Sequence[str]], object], at_once: int
) -> None:
    """Take a step at a few tables at a time, under their locks, which packing takes too."""
    for some in batches(sorted(table_ids), at_once):
        running = list(
            Table.objects.filter(pk__in=some, ended_at=None).values_list("pk", flat=True)
        )
        ended = [table_id for table_id in some if table_id not in running]
        # An event locks its running tables in an order of its own, so each of those goes alone.
        for group in filter(None, (ended, *([table_id] for table_id in running))):
            with _briefly():
                list(
                    Table.objects.filter(pk__in=group).select_for_update().order_by("pk").only("id")
                )
                step(group)


@contextmanager
def _briefly() -> Iterator[None]:
    """A transaction, and then as long a rest, in which SQLite is free for moves."""
    with transaction.atomic():
        began = time.perf_counter()
        yield
    time.sleep(time.perf_counter() - began)


def store(entries: Iterable[Entry]) -> None:
    for entry in entries:  # The model's own manager rewrites nothing.
        QuerySet(Entry).filter(pk=entry.pk).update(data=entry.data, client_id=entry.client_id)
