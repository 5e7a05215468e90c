"""What the people at a table may do besides moving: one answer, for buttons and services alike."""

from datetime import datetime, timedelta

from icehouse.tables.models import Offer, Status, Table

INVITE_LIFETIME = timedelta(days=30)
ABANDONED_AFTER = timedelta(days=365)
CLAIM_AFTER = timedelta(minutes=15)


def is_playing(table: Table, seat: int | None) -> bool:
    return table.status == Status.PLAYING and seat in table.position.remaining


def may_reseat(table: Table) -> bool:
    """Players may be removed, or stand up, until the first move."""
    untouched = table.ply == table.opening and not table.movers and not table.sealed
    return untouched and not table.has_ended and table.set_number == 1


def may_start_early(table: Table) -> bool:
    enough = len(table.seating) in table.rules.seat_counts
    return table.status == Status.OPEN and enough and not table.opening


def may_abort(table: Table, seat: int | None) -> bool:
    return is_playing(table, seat) and not table.is_under_way


def deciders(table: Table, offer: Offer) -> list[int]:
    """The seats whose consent an offer needs. A bot goes along with the people."""
    seats = table.seating if offer == Offer.REMATCH else table.position.remaining
    return [seat for seat in seats if seat in table.seating and not table.seating[seat].bot]


def may_offer(table: Table, seat: int | None, offer: Offer) -> bool:
    if seat not in deciders(table, offer):
        return False
    match offer:
        case Offer.DRAW:
            return is_playing(table, seat) and len(deciders(table, offer)) > 1
        case Offer.TAKEBACK:
            return is_playing(table, seat) and table.rules.alternating and seat in table.movers
        case Offer.REMATCH:
            full = len(table.seating) == table.position.seats
            return table.has_ended and full and table.rematch_id is None
        case Offer.HANDOVER:
            return False


def plays_alone(table: Table, seat: int | None) -> bool:
    """Whether this is the only person at a table of bots."""
    return [number for number, taken in table.seating.items() if not taken.bot] == [seat]


def may_ask_hint(table: Table, seat: int | None) -> bool:
    return seat in table.waiting and plays_alone(table, seat)


def absent_seats(table: Table) -> list[int]:
    """The seats that a stranded friend could ask for."""
    people = [] if table.has_ended else deciders(table, Offer.HANDOVER)
    return [seat for seat in people if len(people) > 1 and not table.seating[seat].is_here]


def claim_times(table: Table) -> dict[int, datetime]:
    """In a game with no clock: from when each awaited, absent player may be claimed against."""
    if table.stored_clock or not table.is_under_way:
        return {}
    seats = (table.seating[number] for number in table.waiting)
    return {
        seat.number: max(seat.seen_at, table.waiting_since) + CLAIM_AFTER
        for seat in seats
        if not seat.bot and not seat.is_here
    }


def claimable(table: Table, claimant: int | None, now: datetime) -> list[int]:
    """The seats that `claimant` may put out of the game now."""
    if not is_playing(table, claimant):
        return []
    return [seat for seat, at in claim_times(table).items() if at <= now and seat != claimant]


def expiry(table: Table) -> datetime | None:
    """When a table at which nothing happens is called off."""
    if table.has_ended:
        return None
    wait = INVITE_LIFETIME if table.status == Status.OPEN else ABANDONED_AFTER
    return table.waiting_since + wait
