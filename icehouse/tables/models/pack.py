"""The bulk of a finished game's log, compressed into one row."""

import json
import zlib
from collections.abc import Iterable
from datetime import datetime

from django.db import models

from icehouse.tables.models.entry import Entry
from icehouse.tables.payloads import Kind

#: Entries of these kinds name no person, and a table that has ended gains no more of them.
PACKED_KINDS = frozenset(
    {Kind.STARTED, Kind.PLAYED, Kind.SEALED, Kind.UNSEALED, Kind.CAME, Kind.WENT}
)


class Pack(models.Model):
    """It stands in for all of a table's entries of `PACKED_KINDS`, and loses nothing of them.

    One turn's position and events mostly repeat the last one's, so they shrink only together.
    """

    table = models.OneToOneField("Table", models.PROTECT, primary_key=True, related_name="+")
    #: JSON in zlib's format. Databases keep it, so its layout stays: see `of`.
    compressed = models.BinaryField()
    #: A copy of the moves of each turn that stands, so that a record needs no unpacking.
    moves = models.JSONField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.table_id

    @staticmethod
    def of(table_id: str, entries: Iterable[Entry], moves: list[list[str]]) -> "Pack":
        rows = [
            [e.number, e.at.isoformat(), e.kind, e.turn, e.seat, e.client_id, e.data]
            for e in entries
        ]
        text = json.dumps(rows, separators=(",", ":"))
        return Pack(table_id=table_id, compressed=zlib.compress(text.encode()), moves=moves)

    def unpack(self) -> list[Entry]:
        """Raises `ValueError` for a pack that is damaged."""
        try:
            rows = json.loads(zlib.decompress(self.compressed))
        except zlib.error as error:
            raise ValueError(f"The pack of table {self} is damaged") from error
        return [
            Entry(
                table_id=self.table_id,
                number=number,
                at=datetime.fromisoformat(at),
                kind=kind,
                turn=turn,
                seat=seat,
                client_id=client_id,
                data=data,
            )
            for number, at, kind, turn, seat, client_id, data in rows
        ]
