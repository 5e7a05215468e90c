"""How a table moves on: it starts, takes turns, and ends exactly once."""

from collections.abc import Iterable, Sequence
from typing import Any

from games import Match, Turn
from icehouse.tables.clock import Clock
from icehouse.tables.models import Ending, Entry, Kind, Offer, Status
from icehouse.tables.services._change import TableChange

_NO_RESULT = {Ending.ABORTED, Ending.CANCELLED, Ending.EXPIRED, Ending.MODERATED}


def start(change: TableChange, **details: Any) -> None:
    table = change.table
    table.status, table.waiting_since = Status.PLAYING, change.now
    if clock := table.clock:
        table.stored_clock = Clock.set(clock.control, table.position.seats)
    change.log(Kind.STARTED, position=table.stored_position, **details)


def log_turn(change: TableChange, turn: Turn, **details: Any) -> Entry:
    """Make a turn's position the table's, and write it down."""
    table = change.table
    change.set_position(turn.position, turn.events)
    table.ply, table.last_moves = table.ply + 1, list(turn.moves)
    return change.log(
        Kind.PLAYED,
        ply=table.ply,
        moves=table.last_moves,
        events=table.stored_events,
        position=table.stored_position,
        **details,
    )


def advance(
    change: TableChange, match: Match, turns: Sequence[Turn], **details: Any
) -> Entry | None:
    """Adopt the match that a seat's move led to. Returns the entry of the turn, if it made one."""
    table = change.table
    entry = None
    for turn in turns:
        movers = table.position.awaited
        if (clock := table.clock) and table.is_under_way:
            table.stored_clock = clock.credit(movers, change.uptime.now)
        table.movers = sorted({*table.movers, *movers})
        entry = log_turn(change, turn, **details)
        next_turn(change)
    table.sealed = list(match.sealed)
    if outcome := table.position.outcome:
        _end(change, outcome.reason, outcome.winners)
    run_clock(change)
    return entry


def leave(change: TableChange, seats: Iterable[int], cause: Ending) -> None:
    """Some seats are out of the game. Any others play on."""
    table = change.table
    match, (departure, *reveal) = table.match.leave(seats)
    log_turn(change, departure, cause=cause)
    table.offers = {}
    if outcome := table.position.outcome:
        by_the_rules = outcome.reason in table.rules.endings
        _end(change, outcome.reason if by_the_rules else cause, outcome.winners)
        return
    if not departure.stays_open:
        next_turn(change)
    advance(change, match, reveal)


def stop(change: TableChange, ending: Ending, seat: int | None = None) -> None:
    """End a table by a draw, or with no result."""
    position = change.table.position
    turn = position.draw() if ending == Ending.AGREED else position.abort()
    log_turn(change, turn, seat=seat, cause=ending)
    _end(change, ending, ())


def next_turn(change: TableChange) -> None:
    """Open a new turn, which voids the offers made about the old one."""
    table = change.table
    table.turn += 1
    table.waiting_since = change.now
    table.offers = {key: terms for key, terms in table.offers.items() if key == Offer.HANDOVER}


def run_clock(change: TableChange) -> None:
    """Let time run for exactly the seats that are awaited."""
    table = change.table
    if clock := table.clock:
        seats = table.waiting if table.is_under_way else ()
        table.stored_clock = clock.run(seats, change.uptime.now)


def unseal(change: TableChange, seat: int) -> None:
    """Withdraw a seat's sealed move, if it has one."""
    table = change.table
    if seat in dict(table.sealed):
        table.sealed = list(table.match.unseal(seat).sealed)
        change.log(Kind.UNSEALED, seat)
        run_clock(change)


def _end(change: TableChange, ending: str, winners: Sequence[int]) -> None:
    table = change.table
    table.status = Status.ABORTED if ending in _NO_RESULT else Status.OVER
    table.ending, table.winners, table.ended_at = ending, list(winners), change.now
    table.sealed, table.offers = [], {}
    change.log(Kind.ENDED, ending=ending, winners=table.winners)
    run_clock(change)
