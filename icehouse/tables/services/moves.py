"""Making a move, and taking a sealed one back."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.db import IntegrityError
from django.utils.translation import gettext as _

from games import Phrase, RulesError, say
from games.position import LEAVE
from icehouse.lib.refusals import Conflict, Invalid, Refusal
from icehouse.lib.text import printable
from icehouse.people.sessions import SignIn
from icehouse.tables import hooks
from icehouse.tables.clock import SECOND
from icehouse.tables.models import Ending, Entry, Kind, Status, Table
from icehouse.tables.payloads import (
    Played,
    Refused,
    Sealed,
    Via,
)
from icehouse.tables.selectors import find_logged, last_sent
from icehouse.tables.services import _progress
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import Held, Stale, change_held, change_table

__all__ = ["MOVE_LENGTH", "Held", "play", "play_for_bot", "unseal"]

MOVE_LENGTH = 100
REFUSALS_LOGGED_PER_SEAT = 20


class _Sent(NamedTuple):
    turn: int
    text: str
    client_id: str = ""
    via: str = ""
    thought: int | None = None
    sign_in: SignIn | None = None


def play(
    table_id: str,
    person_id: int | None,
    turn: int,
    move: str,
    client_id: str = "",
    *,
    via: Via = Via.PAGE,
    thought: int | None = None,
    sign_in: SignIn | None = None,
    held: Held | None = None,
) -> Table:
    """Take a person's move for `turn`. The same move again succeeds and changes nothing.

    A premove that is no longer legal is nobody's mistake, so its refusal is not logged.
    `thought` is for how many milliseconds the sender had the turn: the rest of the wait was lag.
    A socket gives its `sign_in`, which must still hold, and what its process has `held`.
    """
    sent = _Sent(turn, _clean(move), client_id, via.value, thought, sign_in)
    # Plans change without raising the revision, so only the lock orders a move against them.
    if held and not held.table.allows.plans:
        # Whatever is out of the ordinary, such as an id that is taken, is judged under the lock.
        with suppress(Stale, Refusal, IntegrityError):
            return _submit_held(held, person_id, sent)
    if sign_in:
        sign_in.require()
    return _submit(table_id, lambda change: change.acting_seat_of(person_id), sent)


def play_for_bot(table_id: str, seat: int, turn: int, move: str) -> Table:
    """Take a bot's move, by the same checks as a person's."""

    def bots_seat(change: TableChange) -> int:
        taken = change.table.seating.get(seat)
        if taken is None or not taken.bot:
            raise Conflict(_("No bot plays this seat."))
        return seat

    return _submit(table_id, bots_seat, _Sent(turn, _clean(move)))


def unseal(table_id: str, person_id: int | None, turn: int) -> Table:
    """Take back a sealed move. With none sealed there is nothing to do."""
    with change_table(table_id) as change:
        table = change.table
        seat = change.seat_of(person_id).number
        is_fixed = seat in table.position.fixed_seats
        if table.status != Status.PLAYING or turn != table.turn or is_fixed:
            raise Conflict(_("It is too late to take that move back."))
        _progress.unseal(change, seat)
    return table


def _clean(move: str) -> str:
    return printable(move[: MOVE_LENGTH + 1])


def _submit_held(held: Held, person_id: int | None, sent: _Sent) -> Table:
    with change_held(held, [sent.sign_in.condition()] if sent.sign_in else ()) as change:
        table, seat = change.table, change.acting_seat_of(person_id)
        # The log's constraint on ids is by seat, and one device has them all.
        is_repeat = table.one_device and find_logged(table, sent.client_id)
        if is_repeat or sent.turn != table.turn or seat not in table.waiting:
            raise Stale
        _referee(change, seat, sent)
    return table


def _submit(table_id: str, identify: Callable[[TableChange], int], sent: _Sent) -> Table:
    refusal = None
    with change_table(table_id) as change:
        seat = identify(change)
        try:
            _take(change, seat, sent)
        except (Conflict, Invalid) as error:
            refusal = error
            if sent.via != Via.PREMOVE:
                _log_refusal(change, seat, sent.turn, sent.text, error.reason)
    if refusal:
        raise refusal
    return change.table


def _take(change: TableChange, seat: int, sent: _Sent) -> None:
    """The gate, in its fixed order. It stores no move until every check has passed."""
    table = change.table
    if first := find_logged(table, sent.client_id, **({} if table.one_device else {"seat": seat})):
        if first.turn == sent.turn and _holds(table, first, sent.text):
            return
        raise Conflict(say("That id was used for another move. Give each move an id of its own."))
    if sent.text.casefold() == LEAVE:
        if seat not in table.position.left:
            _require_playing(table, seat)
            _progress.leave(change, [seat], Ending.RESIGNED)
        return
    if sent.turn != table.turn or seat not in table.waiting:
        if _is_stored(table, seat, sent.turn, sent.text):
            return
        _require_playing(table, seat)
        raise Conflict(_why_not_now(table, seat, sent.turn))
    _referee(change, seat, sent)


def _referee(change: TableChange, seat: int, sent: _Sent) -> None:
    """Store the move of a seat that is awaited, if the rules and the clock allow it."""
    table = change.table
    try:
        move = table.position.check(seat, sent.text)
    except RulesError as error:
        raise Invalid(error.reason) from None
    waited = max(0, (change.now - table.waiting_since).total_seconds())
    _allow_for_lag(
        change, seat, 0 if sent.thought is None else round(waited * SECOND) - max(0, sent.thought)
    )
    _store(change, seat, move, sent, took=round(waited, 1))
    if table.allows.plans:
        _play_plans(change, move)


def _play_plans(change: TableChange, move: str) -> None:
    """Answer a move in its own transaction, for as long as whoever is awaited has planned to."""
    table = change.table
    while table.waiting and (answer := hooks.consequences.planned_answer(table, move)):
        _store(change, table.waiting[0], answer, _Sent(table.turn, answer, via=Via.PLAN.value), 0)
        move = answer


def _allow_for_lag(change: TableChange, seat: int, lag: int) -> None:
    """The flag has waited for this move, and falls now if it was late all the same."""
    table = change.table
    if (clock := table.clock) and seat in clock.running:
        table.stored_clock = clock = clock.refund(seat, lag)
        if seat in (flagged := clock.flagged(change.uptime.now)):
            _progress.leave(change, flagged, Ending.TIMEOUT)
            _require_playing(table, seat)


def _store(change: TableChange, seat: int, move: str, sent: _Sent, took: float) -> None:
    table = change.table
    match, turns = table.match.submit(seat, move)
    typed = "" if sent.text == move else sent.text
    if table.position.is_simultaneous:
        sealed = change.log(Sealed(move, took, typed, sent.via), seat, client_id=sent.client_id)
        sealed.sign_in = sent.sign_in
        _progress.advance(change, match, turns)
        return
    details = {"took": took, "sent": typed, "via": sent.via}
    if entry := _progress.advance(change, match, turns, seat=seat, **details):
        entry.client_id = sent.client_id


def _is_stored(table: Table, seat: int, turn: int, text: str) -> bool:
    """Whether this is a retry."""
    if turn == table.turn:
        return dict(table.match.pending).get(seat) in _spellings(table, text)
    last = last_sent(table, seat, turn) if 0 <= turn < table.turn else None
    return last is not None and _holds(table, last, text)


def _holds(table: Table, entry: Entry, text: str) -> bool:
    """Whether an entry is of this move. Only what this player sealed counts, so none can guess."""
    match entry.payload:
        case Sealed(move, sent=sent) if entry.seat and entry.seat not in table.inherited:
            is_own = entry.number > table.seating[entry.seat].since
            return is_own and (move in _spellings(table, text) or text == sent != "")
        case Played(moves=[*_, move], sent=sent):
            return move.partition(":")[2] in _spellings(table, text) or text == sent != ""
    return False


def _spellings(table: Table, text: str) -> set[str]:
    with suppress(RulesError):
        return {text, table.rules.spell(text)}
    return {text}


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
        meant_for = turn if turn > change.table.turn else None
        change.log(Refused(text, reason.dump(), meant_for), seat)
