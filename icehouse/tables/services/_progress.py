"""How a table moves on: it starts, takes turns, and ends exactly once."""

from collections.abc import Iterable, Sequence
from typing import Any

from games import Match, Turn
from icehouse.tables.clock import Clock
from icehouse.tables.models import Ending, Entry, Kind, Offer, Status
from icehouse.tables.services._sitting import Sitting

_NO_RESULT = {Ending.ABORTED, Ending.CANCELLED, Ending.EXPIRED, Ending.MODERATED}


def start(sitting: Sitting, **details: Any) -> None:
    table = sitting.table
    table.status, table.waiting_since = Status.PLAYING, sitting.now
    if clock := table.clock:
        table.stored_clock = Clock.set(clock.control, table.position.seats)
    sitting.log(Kind.STARTED, position=table.stored_position, **details)


def log_turn(sitting: Sitting, turn: Turn, **details: Any) -> Entry:
    """Make a turn's position the table's, and write it down."""
    table = sitting.table
    sitting.set_position(turn.position, turn.events)
    table.ply, table.last_moves = table.ply + 1, list(turn.moves)
    return sitting.log(
        Kind.PLAYED,
        ply=table.ply,
        moves=table.last_moves,
        events=table.stored_events,
        position=table.stored_position,
        **details,
    )


def advance(sitting: Sitting, match: Match, turns: Sequence[Turn], **details: Any) -> Entry | None:
    """Adopt the match that a seat's move led to. Returns the entry of the turn, if it made one."""
    table = sitting.table
    entry = None
    for turn in turns:
        movers = table.position.awaited
        if (clock := table.clock) and table.is_under_way:
            table.stored_clock = clock.credit(movers, sitting.uptime.now)
        table.movers = sorted({*table.movers, *movers})
        entry = log_turn(sitting, turn, **details)
        next_turn(sitting)
    table.sealed = list(match.sealed)
    if outcome := table.position.outcome:
        _end(sitting, outcome.reason, outcome.winners)
    run_clock(sitting)
    return entry


def leave(sitting: Sitting, seats: Iterable[int], cause: Ending) -> None:
    """Some seats are out of the game. Any others play on."""
    table = sitting.table
    match, (departure, *reveal) = table.match.leave(seats)
    log_turn(sitting, departure, cause=cause)
    table.offers = {}
    if outcome := table.position.outcome:
        by_the_rules = outcome.reason in table.rules.endings
        _end(sitting, outcome.reason if by_the_rules else cause, outcome.winners)
        return
    if not departure.stays_open:
        next_turn(sitting)
    advance(sitting, match, reveal)


def stop(sitting: Sitting, ending: Ending, seat: int | None = None) -> None:
    """End a table by a draw, or with no result."""
    position = sitting.table.position
    turn = position.draw() if ending == Ending.AGREED else position.abort()
    log_turn(sitting, turn, seat=seat, cause=ending)
    _end(sitting, ending, ())


def next_turn(sitting: Sitting) -> None:
    """Open a new turn, which voids the offers made about the old one."""
    table = sitting.table
    table.turn += 1
    table.waiting_since = sitting.now
    table.offers = {key: terms for key, terms in table.offers.items() if key == Offer.HANDOVER}


def run_clock(sitting: Sitting) -> None:
    """Let time run for exactly the seats that are awaited."""
    table = sitting.table
    if clock := table.clock:
        seats = table.waiting if table.is_under_way else ()
        table.stored_clock = clock.run(seats, sitting.uptime.now)


def unseal(sitting: Sitting, seat: int) -> None:
    """Withdraw a seat's sealed move, if it has one."""
    table = sitting.table
    if seat in dict(table.sealed):
        table.sealed = list(table.match.unseal(seat).sealed)
        sitting.log(Kind.UNSEALED, seat)
        run_clock(sitting)


def _end(sitting: Sitting, ending: str, winners: Sequence[int]) -> None:
    table = sitting.table
    table.status = Status.ABORTED if ending in _NO_RESULT else Status.OVER
    table.ending, table.winners, table.ended_at = ending, list(winners), sitting.now
    table.sealed, table.offers = [], {}
    sitting.log(Kind.ENDED, ending=ending, winners=table.winners)
    run_clock(sitting)
