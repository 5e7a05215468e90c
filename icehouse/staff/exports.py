"""A selection of tables as a download, a batch at a time. It holds no secret, token or invite."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from datetime import datetime

from channels.db import database_sync_to_async
from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation

import games
from icehouse.lib.site_address import site_url
from icehouse.staff.verification import DAMAGE
from icehouse.tables.models import Entry, Kind, Table
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.presenters.record import table_record
from icehouse.tables.selectors import standing_turns

BATCH = 100

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read a file as UTF-8.
_FORMULA_SIGNS = ("=", "+", "-", "@")
_SEPARATORS = ";\t"


def as_records(request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
    site = site_url(request)
    turns = Entry.objects.filter(kind__in=[Kind.PLAYED, Kind.TAKEN_BACK])

    def write(ids: Sequence[str]) -> str:
        return "".join(_record(table, site) for table in _load(ids, Prefetch("log", turns)))

    return _download(tables, write, "ice", "text/plain")


def as_csv(request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
    site = site_url(request)
    seats = range(1, max(max(game.seat_counts) for game in games.all_games()) + 1)
    columns = ["id", "game", "status", "ending", "winners", "turns", "created", "ended", "reported"]
    heading = _csv([[*columns, *(f"seat{seat}" for seat in seats), "url"]])

    def write(ids: Sequence[str]) -> str:
        with translation.override(None):
            return _csv(_row(table, seats, site) for table in _load(ids))

    return _download(tables, write, "csv", "text/csv", _BYTE_ORDER_MARK + heading)


def _download(
    tables: QuerySet[Table],
    write: Callable[[Sequence[str]], str],
    extension: str,
    media_type: str,
    heading: str = "",
) -> StreamingHttpResponse:
    # Only the ids are read now, so that a slow download holds no cursor or connection open.
    ids = list(tables.values_list("id", flat=True))

    async def chunks() -> AsyncIterator[str]:  # Under ASGI, Django would buffer a plain iterator.
        yield heading
        for first in range(0, len(ids), BATCH):
            yield await database_sync_to_async(write)(ids[first : first + BATCH])

    name = f"tables-{timezone.now():%Y-%m-%d}.{extension}"
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        # Django 5.2 would gzip each chunk by itself, and browsers stop reading after the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks(), f"{media_type}; charset=utf-8", headers=headers)


def _load(ids: Sequence[str], *related: "Prefetch[str]") -> Iterator[Table]:
    tables = Table.objects.defer("sealed").prefetch_related("seats", *related).in_bulk(ids)
    return (tables[table_id] for table_id in ids)


def _record(table: Table, site: str) -> str:
    # A game may have moved on since its row was read.
    log = (entry for entry in table.log.all() if entry.number <= table.log_length)
    try:
        return table_record(table, standing_turns(log), site) + "\n"
    except DAMAGE:
        return f"{{Table {table.id} is damaged, and was left out.}}\n\n"


def _row(table: Table, seats: range, site: str) -> list[str]:
    return [
        table.id,
        table.game,
        table.status,
        table.ending,
        " ".join(map(str, table.winners)),
        str(table.ply),
        _timestamp(table.created_at),
        _timestamp(table.ended_at),
        "yes" if table.reported else "no",
        *(_inert(seat_name(table, seat)) if seat in table.seating else "" for seat in seats),
        site + table.get_absolute_url(),
    ]


def _timestamp(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else ""


def _inert(text: str) -> str:
    """Put an apostrophe wherever a spreadsheet could take the text to start a formula.

    One that splits lines at semicolons, as in France, starts a cell after each of those too.
    """
    inert, at_start = "", True
    for char in text:
        if at_start and unicodedata.normalize("NFKC", char).startswith(_FORMULA_SIGNS):
            inert += "'"
        at_start = char in _SEPARATORS or (at_start and (char.isspace() or char == '"'))
        inert += char
    return inert


def _csv(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
