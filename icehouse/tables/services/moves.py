"""Making a move, and taking a sealed one back."""

from collections.abc import Callable
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from games import Phrase, RulesError, say
from games.position import LEAVE
from icehouse.lib.refusals import Conflict, Invalid
from icehouse.lib.text import printable
from icehouse.tables.models import Ending, Kind, Status, Table
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table

MOVE_LENGTH = 100
REFUSALS_LOGGED_PER_SEAT = 20


def play(table_id: str, person_id: int | None, turn: int, move: str, client_id: str = "") -> Table:
    """Take a person's move for `turn`. The same move again succeeds and changes nothing."""
    return _submit(table_id, lambda s: s.seat_of(person_id).number, turn, move, client_id)


def play_for_bot(table_id: str, seat: int, turn: int, move: str) -> Table:
    """Take a bot's move, by the same checks as a person's."""

    def bots_seat(change: TableChange) -> int:
        taken = change.table.seating.get(seat)
        if taken is None or not taken.bot:
            raise Conflict(_("No bot plays this seat."))
        return seat

    return _submit(table_id, bots_seat, turn, move, "")


def unseal(table_id: str, person_id: int | None, turn: int) -> Table:
    """Take back a sealed move. With none sealed there is nothing to do."""
    with change_table(table_id) as change:
        table = change.table
        seat = change.seat_of(person_id).number
        if table.status != Status.PLAYING or turn != table.turn:
            raise Conflict(_("It is too late to take that move back."))
        _progress.unseal(change, seat)
    return table


def _submit(
    table_id: str, identify: Callable[[TableChange], int], turn: int, text: str, client_id: str
) -> Table:
    text = printable(text[: MOVE_LENGTH + 1])
    refusal = None
    with change_table(table_id) as change:
        seat = identify(change)
        try:
            _take(change, seat, turn, text, client_id)
        except (Conflict, Invalid) as error:
            refusal = error
            _log_refusal(change, seat, turn, text, error.reason)
    if refusal:
        raise refusal
    return change.table


def _take(change: TableChange, seat: int, turn: int, text: str, client_id: str) -> None:
    """The gate, in its fixed order. It changes nothing until every check has passed."""
    table = change.table
    if client_id and table.log.filter(~Q(client_id=""), seat=seat, client_id=client_id).exists():
        return
    if text.casefold() == LEAVE:
        if seat not in table.position.left:
            _require_playing(table, seat)
            _progress.leave(change, [seat], Ending.RESIGNED)
        return
    if turn != table.turn or seat not in table.waiting:
        if _is_stored(table, seat, turn, text):
            return
        _require_playing(table, seat)
        raise Conflict(_why_not_now(table, seat, turn))
    try:
        move = table.position.check(seat, text)
    except RulesError as error:
        raise Invalid(error.reason) from None
    _store(change, seat, move, text, client_id)


def _store(change: TableChange, seat: int, move: str, text: str, client_id: str) -> None:
    table = change.table
    match, turns = table.match.submit(seat, move)
    took = round((change.now - table.waiting_since).total_seconds(), 1)
    if table.position.is_simultaneous:
        change.log(Kind.SEALED, seat, move=move, took=took).client_id = client_id
        _progress.advance(change, match, turns)
        return
    sent = {} if text == move else {"sent": text}
    if entry := _progress.advance(change, match, turns, seat=seat, took=took, **sent):
        entry.client_id = client_id


def _is_stored(table: Table, seat: int, turn: int, text: str) -> bool:
    try:
        move = table.rules.spell(text)
    except RulesError:
        return False
    if turn == table.turn:
        return (seat, move) in table.match.sealed
    if not 0 <= turn < table.turn:
        return False
    return any(
        f"{seat}:{move}" in entry.data["moves"]
        or (entry.seat == seat and entry.data.get("sent") == text)
        for entry in table.log.filter(kind=Kind.PLAYED, turn=turn)
    )


def _require_playing(table: Table, seat: int) -> None:
    if table.status == Status.OPEN:
        raise Conflict(say("The game has not started yet."))
    if table.has_ended:
        raise Conflict(say("The game is over."))
    if seat in table.position.left:
        raise Conflict(say("You have left this game."))


def _why_not_now(table: Table, seat: int, turn: int) -> Phrase:
    if turn != table.turn:
        return say("That move was meant for another turn: the game has moved on.")
    if seat in table.position.awaited:
        return say("You have already sealed a move. Take it back to choose another.")
    return say("It is not your turn.")


def _log_refusal(
    change: TableChange, seat: int, turn: int, text: str, reason: str | Phrase
) -> None:
    logged = change.table.log.filter(kind=Kind.REFUSED, seat=seat).count()
    if isinstance(reason, Phrase) and logged < REFUSALS_LOGGED_PER_SEAT:
        early: dict[str, Any] = {"meant_for": turn} if turn > change.table.turn else {}
        change.log(Kind.REFUSED, seat, move=text, reason=reason.dump(), **early)
