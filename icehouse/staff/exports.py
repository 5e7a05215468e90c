"""A selection of tables as a download, a batch at a time. It holds no secret, token or invite."""

from collections.abc import AsyncIterator, Callable, Sequence
from datetime import datetime

from channels.db import database_sync_to_async
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation

import games
from icehouse.lib.batches import batches
from icehouse.lib.site_address import site_url
from icehouse.lib.spreadsheets import BYTE_ORDER_MARK, csv_lines, inert
from icehouse.staff.filters import reported_ids
from icehouse.staff.labels import variant_of
from icehouse.tables.models import Table
from icehouse.tables.payloads import DAMAGE
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.presenters.record import table_records
from icehouse.tables.selectors import list_tables

BATCH = 100
_FIELDS = (
    *("game", "status", "ending", "winners", "turns", "annulled", "one_device", "stored_position"),
    *("created_at", "moved_at", "ended_at"),
)


def as_records(request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
    site = site_url(request)

    def write(ids: Sequence[str]) -> str:
        return "".join(f"{record}\n" for record in table_records(ids, site))

    return _download(tables, write, "ice", "text/plain")


def as_csv(request: HttpRequest, tables: QuerySet[Table]) -> StreamingHttpResponse:
    site = site_url(request)
    seats = range(1, max(max(game.seat_counts) for game in games.all_games()) + 1)
    columns = ["id", "game", "status", "ending", "winners", "turns", "created", "ended", "reported"]
    columns += [*(f"seat{seat}" for seat in seats), "url", "last_move", "variant", "one_device"]
    columns += ["annulled"]
    heading = csv_lines([columns])

    def write(ids: Sequence[str]) -> str:
        tables, reported = list_tables(ids, *_FIELDS), set(reported_ids().filter(table__in=ids))
        with translation.override(None):
            return csv_lines(_row(each, seats, site, each.id in reported) for each in tables)

    return _download(tables, write, "csv", "text/csv", BYTE_ORDER_MARK + heading)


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
        for some in batches(ids, BATCH):
            yield await database_sync_to_async(write)(some)

    name = f"tables-{timezone.now():%Y-%m-%d}.{extension}"
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        # Django 5.2 would gzip each chunk by itself, and browsers stop reading after the first.
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(chunks(), f"{media_type}; charset=utf-8", headers=headers)


def _row(table: Table, seats: range, site: str, is_reported: bool) -> list[str]:
    return [
        table.id,
        table.game,
        table.status,
        table.ending,
        " ".join(map(str, table.winners)),
        str(table.turns),
        _timestamp(table.created_at),
        _timestamp(table.ended_at),
        "yes" if is_reported else "no",
        *(inert(seat_name(table, seat)) if seat in table.seating else "" for seat in seats),
        site + table.get_absolute_url(),
        _timestamp(table.moved_at),
        _variant(table),
        "yes" if table.one_device else "no",
        "yes" if table.annulled else "no",
    ]


def _variant(table: Table) -> str:
    try:
        variant = variant_of(table.game, table.stored_position["options"])
    except DAMAGE:
        return ""
    return " ".join(f"{key}={value}" for key, value in variant.items())


def _timestamp(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else ""
