"""What a change means to every reader of one language. It is drawn once, and holds no secret."""

from collections.abc import Sequence
from typing import Any

from django.utils.safestring import SafeString
from pydantic_core import from_json

from games.standing import Gauge, Standing
from icehouse.board.drawings import emblem
from icehouse.board.encoding import list_events
from icehouse.board.glossary import reference
from icehouse.board.parts import changed_parts
from icehouse.tables.models import Entry, Kind, Status, Table
from icehouse.tables.presenters import regions, seats
from icehouse.tables.presenters.frame import stage, turn_state
from icehouse.tables.presenters.labels import seat_names
from icehouse.tables.presenters.move_list import move_items, turn_events
from icehouse.tables.selectors import turns_in_force
from icehouse.tables.visibility import Viewer


class News:
    """`message` is the part that all their messages share, and `art` the drawings that it names.

    After an ordinary move it also has the rest of what they share: `state`, `regions`, the
    `standing`, and the seats whose `bars` have changed.
    """

    def __init__(self, before: Table, table: Table, entries: Sequence[Entry]) -> None:
        self.before, self.table, self.entries = before, table, entries
        self.message: dict[str, Any] = {}
        self.art: list[str] = []
        self.state: dict[str, Any] = {}
        self.regions: dict[str, SafeString] = {}
        self.standing: Standing | None = None
        self.bars: set[int] = set()
        self._drawn_bars: dict[tuple[int, bool], SafeString] = {}
        self.is_ordinary = _is_ordinary(before, table, entries)
        if stage(table) == "play":
            self._draw_board()
            self._tell_turns()
        if self.is_ordinary:
            self._follow_move()

    def bar(self, viewer: Viewer, seat: int) -> SafeString:
        """A seat's bar looks one way to its own player, and another to everyone else."""
        if (key := (seat, seat == viewer.seat)) not in self._drawn_bars:
            self._drawn_bars[key] = seats.who(self.table, viewer, seat, self.standing)
        return self._drawn_bars[key]

    def _draw_board(self) -> None:
        before, table = self.before, self.table
        if (before.position, before.events) == (table.position, table.events):
            return
        board = self.message["board"] = {}
        parts = changed_parts(before.position.scene(), table.position.scene(), table.recap.events)
        for key, part in parts.items():
            if isinstance(part, str):
                board[key] = part
            else:
                board[key] = "".join(map(reference, part))
                self.art += part

    def _tell_turns(self) -> None:
        before, table, entries = self.before, self.table, self.entries
        if not entries:
            return
        turns = turns_in_force(entries)
        so_far = before.earlier + before.events
        moves = move_items(table, turns, before.position, so_far) if turns else ""
        for drawing in map(emblem, table.seating):
            if drawing in moves:
                moves = moves.replace(drawing, reference(drawing))
                self.art.append(drawing)
        self.message["lines"] = {"after": entries[0].number - 1, "moves": moves}
        events = [event for turn in turns for event in turn_events(table, turn)]
        if events and not any(entry.kind == Kind.TAKEN_BACK for entry in entries):
            told, art = list_events(map(table.rules.in_brief, events), seat_names(table))
            self.message["events"] = from_json(told)
            self.art += art

    def _follow_move(self) -> None:
        before, table = self.before, self.table
        self.state, self.standing = turn_state(table), table.position.standing()
        self.bars = _ready(before) ^ _ready(table)
        if table.turn != before.turn:
            gauges = _gauges(before.position.standing()) ^ _gauges(self.standing)
            self.bars.update(gauge.seat for gauge in gauges)
            self.regions = {
                "standing": regions.lead(table, Viewer(), self.standing),
                "story": regions.story(table),
            }


def _is_ordinary(before: Table, table: Table, entries: Sequence[Entry]) -> bool:
    """Whether this is one move and no more, in a game that goes on with everyone at the table.

    First moves, offers, absences and holidays all make buttons and banners depend on whose turn
    it is.
    """
    if not (
        entries
        and table.revision == before.revision + 1
        and all(entry.kind in (Kind.PLAYED, Kind.SEALED) for entry in entries)
        and table.status == Status.PLAYING
        and table.position.left == before.position.left
        and before.is_under_way
        and not before.offers
    ):
        return False
    playing = [table.seating[seat] for seat in table.position.remaining]
    if any(seat.holiday_until and seat.holiday_until > before.waiting_since for seat in playing):
        return False
    return all(seat.bot or seat.is_here for seat in playing)


def _gauges(standing: Standing | None) -> set[Gauge]:
    return {*standing.gauges} if standing else set()


def _ready(table: Table) -> set[int]:
    return {*table.position.awaited} - {*table.waiting}
