"""The games that can be studied: those played at a table, and those saved from a record."""

import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from itertools import islice

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Position, Turn, records
from games.records import Record
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Missing
from icehouse.lib.text import printable
from icehouse.study.models import SAVED_ID_LENGTH, SavedGame
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.selectors import find_table, moment, read_turns

_SAVED_ID = re.compile(f"[0-9a-f]{{{SAVED_ID_LENGTH}}}")
_TAGS_KEPT = 40
_TAG_LENGTH = 200


@dataclass(frozen=True)
class Source:
    """A game with an address of its own. It holds the turns that stand, and so no secret."""

    id: str
    record: Record
    table: Table | None = None

    @property
    def is_live(self) -> bool:
        return self.table is not None and not self.table.has_ended

    def name(self, seat: int) -> str:
        """Who played a seat."""
        if self.table:
            return seat_name(self.table, seat)
        return self.record.tags.get(f"Seat{seat}") or colour_name(seat)

    def url(self, ply: int) -> str:
        """Where it is replayed, after `ply` turns."""
        return reverse("study:replay", args=[self.id, ply])


def position_at(record: Record, ply: int) -> Position:
    """The position after `ply` turns."""
    return record.turns[ply - 1].position if ply else record.start


def find_source(source_id: str) -> Source:
    """Raises `Missing`."""
    if _SAVED_ID.fullmatch(source_id):
        return Source(source_id, _referee(saved_text(source_id)))
    table = find_table(source_id)
    entries = read_turns(table)
    turns = []
    for ply, entry in enumerate(entries, 1):
        position, events = moment(table, entries, ply)
        turns.append(Turn(tuple(entry.data["moves"]), events, position))
    start, _events = moment(table, entries, 0)
    return Source(table.id, Record(start, tuple(turns)), table)


def saved_text(saved_id: str) -> str:
    """The record of a saved game. Raises `Missing`."""
    if saved := SavedGame.objects.filter(pk=saved_id).first():
        return saved.record
    raise Missing(_("There is no game at this address."))


def save_game(record: Record) -> Source:
    """Give a game an address, which is the same each time. Raises `RecordError` if too long."""
    tags = {
        name: printable(value[:_TAG_LENGTH])
        for name, value in islice(record.tags.items(), _TAGS_KEPT)
        if len(name) <= _TAG_LENGTH
    }
    text = records.write(record.position, (turn.moves for turn in record.turns), tags)
    source = Source(sha256(text.encode()).hexdigest()[:SAVED_ID_LENGTH], _referee(text))
    SavedGame.objects.get_or_create(pk=source.id, defaults={"record": text})
    return source


# Stepping through a game asks for it again and again.
@lru_cache(maxsize=8)
def _referee(text: str) -> Record:
    return records.read_one(text)
