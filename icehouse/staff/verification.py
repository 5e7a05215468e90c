"""Replays a table's log through the rules, and compares what is stored with where it leads.

What is found never quotes a sealed move, since an admin who is playing may read it.
"""

from typing import Any

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from games import Position, RulesError, Turn
from icehouse.lib.i18n import words
from icehouse.tables.models import Entry, Kind, Status, Table
from icehouse.tables.selectors import read_log

#: What reading stored JSON raises when it has the wrong shape.
DAMAGE = (LookupError, TypeError, ValueError, AttributeError)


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
    if table.last_entry != table.log_length:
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
        #: The start, then each turn that stands: the position after it, and its entry's data.
        self.line: list[tuple[Position, dict[str, Any]]] = []
        self.turn = 0
        self.sealed: dict[int | None, str] = {}
        self.status = Status.OPEN
        self.cause = ""
        self.result: tuple[str, list[int]] = ("", [])

    @property
    def position(self) -> Position:
        return self.line[-1][0]

    def fault_in(self, entry: Entry) -> str | None:
        """Take the next entry, or say why it cannot be taken."""
        try:
            _require(entry.turn == self.turn, _("It is filed under the wrong turn."))
            self._take(entry)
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
        last_turn = (last.get("moves", []), last.get("events", []))
        result = (table.status, table.ending, table.winners)
        checks = {
            _("The stored position differs from the log's."): self._is_here(table.stored_position),
            _("The stored last turn differs from the log's."): (
                (table.last_moves, table.stored_events) == last_turn
            ),
            _("The stored count of turns differs from the log's."): (
                (table.turn, table.ply) == (self.turn, len(self.line) - 1)
            ),
            _("The stored sealed moves differ from the log's."): (
                table.sealed == [[seat, move] for seat, move in self.sealed.items()]
            ),
            _("The stored result differs from the log's."): result == (self.status, *self.result),
            _("The game is over, but the log has no result."): (
                bool(self.position.outcome) == bool(self.result[0])
            ),
        }
        return [difference for difference, agrees in checks.items() if not agrees]

    def _take(self, entry: Entry) -> None:
        match Kind(entry.kind):
            case Kind.CREATED:
                self._set_up(entry)
            case Kind.STARTED:
                self._start(entry)
            case Kind.STOOD_UP | Kind.REMOVED:
                self.status = Status.OPEN
            case Kind.SEALED:
                self.sealed[entry.seat] = self.position.check(entry.seat or 0, entry.data["move"])
            case Kind.UNSEALED:
                del self.sealed[entry.seat]
            case Kind.PLAYED:
                self._play(entry)
            case Kind.TAKEN_BACK:
                del self.line[entry.data["ply"] + 1 :]
                self.turn += 1
            case Kind.ENDED:
                self._end(entry)

    def _set_up(self, entry: Entry) -> None:
        logged = Position.load(self.table.rules, entry.data["position"])
        self.line = [(Position.start(logged.game, logged.seats, **dict(logged.options)), {})]
        self._compare_position(entry)

    def _start(self, entry: Entry) -> None:
        self.status = Status.PLAYING
        if "renumbered" in entry.data:
            self._set_up(entry)
        else:
            self._compare_position(entry)

    def _play(self, entry: Entry) -> None:
        turn = self.position.repeat(entry.data["moves"])
        self.cause = entry.data.get("cause", "")
        if self.cause:
            self._interrupt(turn)
        else:
            self._reveal(turn, is_opening="opening" in entry.data)
        self.line.append((turn.position, entry.data))
        _require(entry.data["ply"] == len(self.line) - 1, _("It is filed under the wrong turn."))
        self._compare_position(entry)

    def _reveal(self, turn: Turn, *, is_opening: bool) -> None:
        if self.sealed or (len(turn.moves) > 1 and not is_opening):
            sealed = {f"{seat}:{move}" for seat, move in self.sealed.items()}
            _require(sealed == set(turn.moves), _("Its moves are not the ones that were sealed."))
        self.sealed = {}
        self.turn += 1

    def _interrupt(self, turn: Turn) -> None:
        """A seat leaves, or the game is drawn or called off."""
        owing = turn.position.awaited if turn.stays_open else ()
        self.sealed = {seat: move for seat, move in self.sealed.items() if seat in owing}
        if not turn.stays_open and not turn.position.outcome:
            self.turn += 1

    def _end(self, entry: Entry) -> None:
        outcome = self.position.outcome
        if outcome is None or self.result[0]:
            raise _Fault(_("The game does not end here."))
        ending = outcome.reason if outcome.reason in self.table.rules.endings else self.cause
        self.result = (ending, list(outcome.winners))
        self.status = Status.ABORTED if outcome.reason == "aborted" else Status.OVER
        logged = (entry.data["ending"], entry.data["winners"])
        _require(logged == self.result, _("Its result is not the one that the rules give."))

    def _compare_position(self, entry: Entry) -> None:
        agrees = self._is_here(entry.data["position"])
        _require(agrees, _("Its position is not the one that the rules give."))

    def _is_here(self, stored: Any) -> bool:
        # Loaded, not compared as JSON: an earlier release may have written it differently.
        try:
            return Position.load(self.table.rules, stored) == self.position
        except DAMAGE:
            return False
