"""The zip file, sent as it is made, so that it takes little memory and no proxy gives up on it."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from typing import IO, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from channels.db import database_sync_to_async
from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone
from django.utils.text import slugify

from icehouse.belongings.exporting import document
from icehouse.belongings.exporting.terms import Order
from icehouse.lib.site_address import site_url
from icehouse.people.models import Person


def download(
    request: HttpRequest, person: Person, admin: Person | None = None
) -> StreamingHttpResponse:
    """The caller has checked who asks, and how often."""
    order = Order(person, person.selves(), site_url(request), admin)
    name = "-".join(filter(None, ("icehouse", slugify(person.name), f"{timezone.now():%Y-%m-%d}")))
    headers = {
        "Content-Disposition": f'attachment; filename="{name}.zip"',
        "Content-Encoding": "identity",  # Or Django would gzip it again.
    }
    return StreamingHttpResponse(_paced(_zipped(order)), "application/zip", headers=headers)


async def _paced(pieces: Iterator[bytes]) -> AsyncIterator[bytes]:
    """It rests for as long as it works, which leaves the processor to moves."""
    take = database_sync_to_async(lambda: next(pieces, None))
    while True:
        began = time.perf_counter()
        if (piece := await take()) is None:
            return
        await asyncio.sleep(time.perf_counter() - began)
        if piece:
            yield piece


class _Spout:
    """A file that cannot seek, and holds only what was written since it was last drained."""

    def __init__(self) -> None:
        self._held: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._held.append(data)
        return len(data)

    def flush(self) -> None:
        """`ZipFile` asks for this."""

    def drain(self) -> bytes:
        held, self._held = self._held, []
        return b"".join(held)


def _zipped(order: Order) -> Iterator[bytes]:
    spout = _Spout()
    with ZipFile(cast("IO[bytes]", spout), "w") as archive:
        for name, write in document.files(order):
            member = ZipInfo(name, timezone.now().timetuple()[:6])
            member.compress_type = ZIP_DEFLATED
            with archive.open(member, "w") as file:
                for text in write(order):
                    file.write(text.encode(errors="replace"))
                    yield spout.drain()
    yield spout.drain()
