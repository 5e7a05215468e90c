"""The games that can be studied: those played at a table, and those saved from a record."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import accumulate, islice
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games import Position, Turn, records
from games.records import Record
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Missing
from icehouse.lib.text import printable
from icehouse.people.models import Person
from icehouse.people.names import may_have
from icehouse.study.models import SAVED_ID_LENGTH, SavedGame
from icehouse.study.queries import read_facing, turned
from icehouse.study.tree import Moves, Tree
from icehouse.tables.models import Kind, Table
from icehouse.tables.payloads import Played, TakenBack
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.selectors import find_table, moment, read_log

#: What to call each seat.
Names = Callable[[int], str]

_SAVED_ID = re.compile(f"[0-9a-f]{{{SAVED_ID_LENGTH}}}")
_TAGS_KEPT = 40
_TAG_LENGTH = 200
#: Of saved games. A refereed one takes some 300 times the memory of its text.
_CHARACTERS_KEPT = 80_000
_TABLES_KEPT = 16

#: By their texts, the latest last.
_refereed: dict[str, Record] = {}
#: By table, the latest last: how much of its log has been read, and the turns in that.
_read: dict[str, tuple[int, tuple[Turn, ...]]] = {}


@dataclass(frozen=True)
class Source:
    """A game with an address of its own. It holds the turns that stand, and so no secret.

    A fresh board's has no id and no turns.
    """

    id: str
    record: Record
    table: Table | None = None

    @property
    def is_live(self) -> bool:
        return self.table is not None and not self.table.has_ended

    @cached_property
    def known(self) -> int:
        """How many turns can be played on from. After them come moves that a table still hides."""
        return len(self.record.made)

    @cached_property
    def made(self) -> tuple[Moves, ...]:
        """By turn, the moves that anybody may know were made in it."""
        return (*self.record.made, *(turn.moves for turn in self.record.turns[self.known :]))

    @cached_property
    def tree(self) -> Tree:
        return Tree.of_game(self.made) if self.table or self.record.turns else Tree.empty()

    @cached_property
    def plies(self) -> dict[str, int]:
        """By the id of each of its nodes."""
        return {key: ply for ply, key in enumerate(self.tree.nodes)}

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The nodes after those that are `known`."""
        return frozenset(self.tree.game[self.known + 1 :])

    def node_at(self, ply: int) -> str:
        """After `ply` turns, or after the last."""
        return [*self.plies][: ply + 1][-1]

    @property
    def opening(self) -> int:
        """How many turns the game was set up with. Its players did not make them."""
        return self.table.opening if self.table else 0

    def seat_of(self, person_id: int | None) -> int | None:
        seat = self.table.seat_of(person_id) if self.table else None
        return seat.number if seat else None

    def facing(self, query: Mapping[str, Any], person_id: int | None) -> int:
        """The angle that an address asks for, or else the one that the reader had at the table."""
        seat = self.seat_of(person_id)
        return (
            self.record.start.facing(seat) if seat and "facing" not in query else read_facing(query)
        )

    def name(self, seat: int) -> str:
        """Who played a seat."""
        if self.table:
            return seat_name(self.table, seat)
        tagged = self.record.tags.get(f"Seat{seat}", "")
        return tagged if tagged and may_have(tagged) else colour_name(seat)

    def seat_names(self) -> tuple[str, ...]:
        return tuple(map(self.name, range(1, self.record.start.seats + 1)))

    def pairing(self) -> str:
        """Who played whom. Empty for a game that names nobody."""
        return " – ".join(self.seat_names()) if self.table or "Seat1" in self.record.tags else ""

    def names(self, ply: int) -> Names:
        """What the story of a turn calls each seat. The turns it was set up with are nobody's."""
        return self.name if ply > self.opening else colour_name

    def url(self, ply: int, facing: int = 0) -> str:
        """Where it is replayed, after `ply` turns."""
        return reverse("study:replay", args=[self.id, ply]) + turned(facing)


def position_at(record: Record, ply: int) -> Position:
    """The position after `ply` turns."""
    return record.turns[ply - 1].position if ply else record.start


def find_source(source_id: str) -> Source:
    """Raises `Missing`."""
    if _SAVED_ID.fullmatch(source_id):
        return Source(source_id, _referee(saved_text(source_id)))
    table = find_table(source_id)
    return Source(table.id, Record(moment(table, [], 0)[0], _turns(table)), table)


def _turns(table: Table) -> tuple[Turn, ...]:
    """A log only grows, so a commentary or an embed reads no more of it than the latest move."""
    length, known = _read.pop(table.id, (0, ()))
    if length > table.log_length:
        length, known = 0, ()
    turns = list(known)
    wanted = [Kind.PLAYED, Kind.TAKEN_BACK]
    for entry in read_log(table, after=length, kinds=wanted) if length < table.log_length else ():
        if entry.kind == Kind.PLAYED:
            position, events = moment(table, [entry], 1)
            turns.append(Turn(tuple(entry.read(Played).moves), events, position))
        else:
            del turns[entry.read(TakenBack).ply :]
    _read[table.id] = table.log_length, tuple(turns)
    for stale in [*_read][:-_TABLES_KEPT]:
        _read.pop(stale, None)
    return tuple(turns)


def saved_text(saved_id: str) -> str:
    """The record of a saved game. Raises `Missing`."""
    if saved := SavedGame.objects.filter(pk=saved_id).first():
        return saved.record
    raise Missing(_("There is no game at this address."))


def save_game(record: Record, importer: Person | None = None) -> Source:
    """Give a game an address, which is the same each time. Raises `RecordError` if too long."""
    tags = {
        name: printable(value[:_TAG_LENGTH])
        for name, value in islice(record.tags.items(), _TAGS_KEPT)
        if len(name) <= _TAG_LENGTH
    }
    moves = (turn.moves for turn in record.turns)
    text = records.write(record.position, moves, tags, record.match.fixed, start=record.start)
    source = Source(sha256(text.encode()).hexdigest()[:SAVED_ID_LENGTH], _referee(text))
    fresh = {"record": text, "has_unknown_owner": not importer}
    saved, _is_new = SavedGame.objects.get_or_create(pk=source.id, defaults=fresh)
    if importer and not saved.imports.filter(person=importer).exists():
        saved.imports.create(person=importer)
    elif not (importer or saved.has_unknown_owner):
        SavedGame.objects.filter(pk=saved.pk).update(has_unknown_owner=True)
    return source


def _referee(text: str) -> Record:
    """Stepping through a game asks for it again and again, and so does each edit of its study."""
    known = _refereed.pop(text, None)
    record = _refereed[text] = known or records.read_one(text)
    latest_first = [*_refereed][:-1][::-1]
    for older, size in zip(latest_first, accumulate(map(len, latest_first)), strict=True):
        if size + len(text) > _CHARACTERS_KEPT:
            _refereed.pop(older, None)
    return record
