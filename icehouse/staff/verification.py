"""Replays a table's log through the rules, and compares what is stored with where it leads.

What is found never quotes a sealed move, since an admin who is playing may read it.
"""

from collections.abc import Sequence

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from games import Event, Position, RulesError, Turn
from games.recaps import earlier_events
from icehouse.lib.i18n import words
from icehouse.tables.models import Entry, Kind, Status, Table
from icehouse.tables.payloads import (
    DAMAGE,
    Created,
    Dumped,
    Ended,
    Moderated,
    Played,
    Removed,
    Sealed,
    Started,
    StoodUp,
    TakenBack,
    Unsealed,
)
from icehouse.tables.selectors import packed_moves, read_log


def verify(table_id: str) -> list[str]:
    """What is wrong with a table, in words. It takes no lock, so the game may go on meanwhile."""
    # One statement sees the row and its log at one instant, and the log before that never changes.
    last = Entry.objects.filter(table=OuterRef("pk")).order_by("-number").values("number")[:1]
    try:
        table = Table.objects.annotate(last_entry=Subquery(last)).get(pk=table_id)
        log = read_log(table)
    except DAMAGE:
        return [_("The stored table cannot be read.")]
    if missing := set(range(1, table.log_length + 1)) - {entry.number for entry in log}:
        return [_("Entry %(number)d is missing from the log.") % {"number": min(missing)}]
    if table.last_entry > table.log_length:
        return [_("The log does not end where the table says that it does.")]
    replay = _Replay(table)
    for entry in log:
        if fault := replay.fault_in(entry):
            return [_("Entry %(number)d: %(fault)s") % {"number": entry.number, "fault": fault}]
    return replay.differences()


class _Fault(Exception):
    """An entry does not follow from those before it."""


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _Fault(otherwise)


class _Replay:
    """What a table should be, from nothing but its log and the rules."""

    def __init__(self, table: Table) -> None:
        self.table = table
        #: The start, then each turn that stands: the position after it, and its payload.
        self.line: list[tuple[Position, Played | None]] = []
        self.turn = 0
        self.sealed: dict[int | None, str] = {}
        self.status = Status.OPEN
        self.cause = ""
        self.annulled = False
        self.result: tuple[str, list[int]] = ("", [])

    @property
    def position(self) -> Position:
        return self.line[-1][0]

    def fault_in(self, entry: Entry) -> str | None:
        """Take the next entry, or say why it cannot be taken."""
        try:
            _require(entry.turn == self.turn, _("It is filed under the wrong turn."))
            self._take(entry)
            if isinstance(act := entry.payload, Moderated) and act.annuls_or_restores:
                self.annulled = act.action == "annul"
        except _Fault as fault:
            return str(fault)
        except RulesError as error:
            if entry.kind == Kind.SEALED:
                return _("The rules refuse the sealed move.")
            return _("The rules refuse it. %(reason)s") % {"reason": words(error.reason)}
        except DAMAGE:
            return _("It cannot be read.")
        return None

    def differences(self) -> list[str]:
        """Where the table's row disagrees with the whole log."""
        if not self.line:
            return [_("The log does not say how the game began.")]
        table, last = self.table, self.line[-1][1]
        last_turn = (last.moves, last.events) if last else ([], [])
        moved = sum(not played.cause for _position, played in self.line if played)
        moves = [played.moves for _position, played in self.line if played]
        result = (table.status, table.ending, table.winners)
        checks = {
            _("The stored position differs from the log's."): self._is_here(table.stored_position),
            _("The stored last turn differs from the log's."): (
                (table.last_moves, table.stored_events) == last_turn and self._has_its_round()
            ),
            _("The stored list of moves differs from the log's."): (
                not table.has_ended or packed_moves([table.id]).get(table.id, moves) == moves
            ),
            _("The stored count of turns differs from the log's."): (
                (table.turn, table.ply, table.turns) == (self.turn, len(self.line) - 1, moved)
            ),
            _("The stored sealed moves differ from the log's."): (
                table.sealed == [[seat, move] for seat, move in self.sealed.items()]
            ),
            _("The stored result differs from the log's."): result == (self.status, *self.result),
            _("The log does not agree on whether the game is annulled."): (
                table.annulled == self.annulled
            ),
            _("The game is over, but the log has no result."): (
                bool(self.position.outcome) == bool(self.result[0])
            ),
        }
        return [difference for difference, agrees in checks.items() if not agrees]

    def _has_its_round(self) -> bool:
        """A round that an older release began lacks some of its earlier events, but has no more."""
        turns = (played.events for _position, played in reversed(self.line) if played)
        try:
            logged = earlier_events(self.table.rules, (tuple(map(Event.load, e)) for e in turns))
            return set(self.table.earlier) <= set(logged)
        except DAMAGE:
            return False

    def _take(self, entry: Entry) -> None:
        match payload := entry.payload:
            case Created(position):
                self._set_up(position)
            case Started(position, renumbered):
                self.status = Status.PLAYING
                if renumbered:
                    self._set_up(position)
                self._compare_position(position)
            case StoodUp() | Removed():
                self.status = Status.OPEN
            case Sealed(move):
                self.sealed[entry.seat] = self.position.check(entry.seat or 0, move)
            case Unsealed():
                del self.sealed[entry.seat]
            case Played():
                self._play(payload)
            case TakenBack(ply):
                del self.line[ply + 1 :]
                self.turn += 1
            case Ended():
                self._end(payload)

    def _set_up(self, stored: Dumped) -> None:
        logged = Position.load(self.table.rules, stored)
        usual = Position.start(logged.game, logged.seats, **dict(logged.options))
        self.line = [(self.table.start if self.table.stored_start else usual, None)]
        self._compare_position(stored)

    def _play(self, played: Played) -> None:
        turn = self.position.repeat(played.moves)
        self.cause = played.cause
        if not played.opening:
            self._settle_sealed(turn)
        if not self.cause or not (turn.stays_open or turn.position.outcome):
            self.turn += 1
        self.line.append((turn.position, played))
        _require(played.ply == len(self.line) - 1, _("It is filed under the wrong turn."))
        self._compare_position(played.position)

    def _settle_sealed(self, turn: Turn) -> None:
        """A turn fixes the sealed moves, holds them back, shows them or voids them."""
        if fixed := self.position.fixed_seats:
            if not turn.position.fixed_seats:
                self._reveal(turn.moves[: len(fixed)])
        elif self.cause:
            owing = turn.position.awaited if turn.stays_open else ()
            self.sealed = {seat: move for seat, move in self.sealed.items() if seat in owing}
        elif fixing := turn.position.fixed_seats:
            are_in = self.sealed.keys() == set(fixing)
            _require(are_in, _("Its moves are not the ones that were sealed."))
        elif self.sealed or len(turn.moves) > 1:
            self._reveal(turn.moves)

    def _reveal(self, moves: Sequence[str]) -> None:
        sealed = {f"{seat}:{move}" for seat, move in self.sealed.items()}
        _require(sealed == set(moves), _("Its moves are not the ones that were sealed."))
        self.sealed = {}

    def _end(self, ended: Ended) -> None:
        outcome = self.position.outcome
        if outcome is None or self.result[0]:
            raise _Fault(_("The game does not end here."))
        ending = outcome.reason if outcome.reason in self.table.rules.endings else self.cause
        self.result = (ending, list(outcome.winners))
        self.status = Status.ABORTED if outcome.reason == "aborted" else Status.OVER
        logged = (ended.ending, ended.winners)
        _require(logged == self.result, _("Its result is not the one that the rules give."))

    def _compare_position(self, stored: Dumped) -> None:
        _require(self._is_here(stored), _("Its position is not the one that the rules give."))

    def _is_here(self, stored: Dumped) -> bool:
        # Loaded, not compared as JSON: an earlier release may have written it differently.
        try:
            return Position.load(self.table.rules, stored) == self.position
        except DAMAGE:
            return False
