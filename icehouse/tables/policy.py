"""What the people at a table may do besides moving: one answer, for buttons and services alike."""

from datetime import datetime, timedelta

from icehouse.tables.clock import MOST_LAG
from icehouse.tables.models import Offer, Status, Table

INVITE_LIFETIME = timedelta(days=30)
ABANDONED_AFTER = timedelta(days=365)
CHALLENGE_LIFETIME = timedelta(days=3)
#: With no clock: how long a stranger, and how long a friend, must be gone for a claim.
CLAIM_AFTER = timedelta(minutes=15)
CLAIM_FROM_FRIEND_AFTER = timedelta(days=7)
#: In any twelve months.
HOLIDAY_DAYS = 30
LONGEST_MATCH = 20


def is_playing(table: Table, seat: int | None) -> bool:
    return table.status == Status.PLAYING and seat in table.position.remaining


def may_reseat(table: Table) -> bool:
    """Players may be removed, or stand up, until the first move."""
    untouched = table.ply == table.opening and not table.movers and not table.sealed
    is_settled = table.set_number > 1 or table.one_device or table.is_assigned
    return untouched and not table.has_ended and not is_settled


def may_start_early(table: Table) -> bool:
    enough = len(table.seating) in table.rules.seat_counts
    return table.status == Status.OPEN and enough and not table.opening


def may_abort(table: Table, seat: int | None) -> bool:
    return is_playing(table, seat) and not table.is_under_way and not table.is_assigned


def deciders(table: Table, offer: Offer) -> list[int]:
    """The seats whose consent an offer needs. A bot goes along with the people."""
    if table.one_device:
        return [number for number, seat in table.seating.items() if seat.person_id == table.host_id]
    seats = table.seating if offer == Offer.REMATCH else table.position.remaining
    return [seat for seat in seats if seat in table.seating and not table.seating[seat].bot]


def may_offer(table: Table, seat: int | None, offer: Offer) -> bool:
    if seat not in deciders(table, offer):
        return False
    match offer:
        case Offer.DRAW:
            return table.status == Status.PLAYING and _people_playing(table) > 1
        case Offer.TAKEBACK:
            has_moved = bool(table.movers) if table.one_device else seat in table.movers
            return table.status == Status.PLAYING and has_takebacks(table) and has_moved
        case Offer.REMATCH:
            full = len(table.seating) == table.position.seats
            return table.has_ended and full and table.rematch_id is None and not table.is_assigned
        case Offer.HANDOVER:
            return False


def has_takebacks(table: Table) -> bool:
    return table.rules.allows_takebacks and not table.rated


def _people_playing(table: Table) -> int:
    return sum(not table.seating[seat].bot for seat in table.position.remaining)


def is_left_to_bots(table: Table) -> bool:
    """Whether people have played here, and the last of them has left."""
    return not _people_playing(table) and any(not seat.bot for seat in table.seating.values())


def lag_allowed(table: Table) -> int:
    """For how many milliseconds a flag waits, since a move made in time may be on its way."""
    return MOST_LAG if any(table.seating[seat].is_here for seat in table.waiting) else 0


def plays_alone(table: Table, seat: int | None) -> bool:
    """Whether this is the only person at a table of bots."""
    return [number for number, taken in table.seating.items() if not taken.bot] == [seat]


def may_ask_hint(table: Table, seat: int | None) -> bool:
    return seat in table.waiting and plays_alone(table, seat) and not table.is_assigned


def absent_seats(table: Table) -> list[int]:
    """The seats that a stranded friend could ask for."""
    people = [] if table.has_ended else deciders(table, Offer.HANDOVER)
    return [seat for seat in people if len(people) > 1 and not table.seating[seat].is_here]


def honours_holidays(table: Table) -> bool:
    """Games of days a move do, and so do friends' games with no clock."""
    is_leisurely = table.is_slow or not (table.stored_clock or table.open_to_anyone)
    return is_leisurely and not (table.has_ended or table.one_device)


def holiday_end(table: Table, seat: int, now: datetime) -> datetime | None:
    """Until when a seat's player is on holiday, if they are."""
    until = table.seating[seat].holiday_until
    return until if until and until > now and not table.has_ended else None


def claim_after(table: Table) -> timedelta:
    return CLAIM_AFTER if table.open_to_anyone else CLAIM_FROM_FRIEND_AFTER


def claim_times(table: Table) -> dict[int, datetime]:
    """In a game with no clock: from when each awaited, absent player may be claimed against."""
    if table.stored_clock or table.one_device or not table.is_under_way:
        return {}
    seats = (table.seating[number] for number in table.waiting)
    return {
        seat.number: claim_after(table)
        + max(seat.seen_at, table.waiting_since, seat.holiday_until or seat.seen_at)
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
    if table.status == Status.PLAYING:
        return table.waiting_since + ABANDONED_AFTER
    return table.waiting_since + (CHALLENGE_LIFETIME if table.is_challenge else INVITE_LIFETIME)


def yet_to_move(table: Table) -> list[int]:
    """The awaited people who would forfeit, were the time for a first move to run out."""
    return [n for n in table.waiting if n not in table.movers and not table.seating[n].bot]


def reminder_times(table: Table, deadlines: dict[int, datetime]) -> dict[int, datetime]:
    """When to warn each seat whose slow move, due at its deadline, has had no warning yet."""
    if table.is_slow and table.clock:
        allowed = timedelta(milliseconds=table.clock.control.initial)
    elif claim_after(table) == CLAIM_FROM_FRIEND_AFTER:
        allowed, deadlines = CLAIM_FROM_FRIEND_AFTER, claim_times(table)
    else:
        return {}
    warning = min(allowed / 4, timedelta(days=1))
    return {
        number: deadline - warning
        for number, deadline in deadlines.items()
        if not (seat := table.seating[number]).bot
        and not (
            seat.reminded_at and seat.reminded_at > max(table.waiting_since, deadline - allowed)
        )
    }
