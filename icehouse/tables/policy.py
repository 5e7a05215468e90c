"""Who may do what a table `allows`, and when: one answer, for buttons and services alike."""

from datetime import datetime

from icehouse.tables import hooks
from icehouse.tables.allowances import CLAIM_AFTER
from icehouse.tables.clock import MOST_LAG, SECOND, TimeControl
from icehouse.tables.models import Ending, Offer, Status, Table

#: In any twelve months.
HOLIDAY_DAYS = 30
LONGEST_MATCH = 20
_FIRST_MOVE_SECONDS = 120


def is_playing(table: Table, seat: int | None) -> bool:
    return table.status == Status.PLAYING and seat in table.position.remaining


def may_reseat(table: Table) -> bool:
    """Players may be removed, or stand up, until the first move."""
    untouched = table.ply == table.opening and not table.movers and not table.sealed
    return table.allows.reseating and untouched and not table.has_ended


def may_start_early(table: Table) -> bool:
    enough = len(table.seating) in table.rules.seat_counts
    return table.status == Status.OPEN and enough and not table.is_set_up


def may_abort(table: Table, seat: int | None) -> bool:
    return table.allows.aborts and is_playing(table, seat) and not table.is_under_way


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
            return table.status == Status.PLAYING and table.allows.takebacks and has_moved
        case Offer.REMATCH:
            full = len(table.seating) == table.position.seats
            can_meet = full and table.ending != Ending.SAME_PERSON
            is_due = table.has_ended and table.rematch_id is None
            return table.allows.rematches and is_due and can_meet
        case Offer.HANDOVER:
            return False


def _people_playing(table: Table) -> int:
    return sum(not table.seating[seat].bot for seat in table.position.remaining)


def is_left_to_bots(table: Table) -> bool:
    """Whether people have played here, and the last of them has left. In an event, bots play on."""
    had_people = any(not seat.bot for seat in table.seating.values())
    return had_people and not (_people_playing(table) or table.is_assigned)


def lag_allowed(table: Table) -> int:
    """For how many milliseconds a flag waits, since a move made in time may be on its way."""
    return MOST_LAG if any(table.seating[seat].is_here for seat in table.waiting) else 0


def plays_alone(table: Table, seat: int | None) -> bool:
    """Whether this is the only person at a table of bots."""
    return [number for number, taken in table.seating.items() if not taken.bot] == [seat]


def may_take_advice(table: Table, seat: int | None) -> bool:
    """Whether the computer may help a player: only against itself, with nothing at stake."""
    return table.allows.advice and plays_alone(table, seat)


def may_ask_hint(table: Table, seat: int | None) -> bool:
    return seat in table.waiting and may_take_advice(table, seat)


def may_play_again(table: Table, seat: int | None) -> bool:
    """At another level of the computer."""
    return table.allows.rematches and table.has_ended and plays_alone(table, seat)


def absent_seats(table: Table) -> list[int]:
    """The seats that a stranded friend could ask for."""
    is_possible = table.allows.handovers and not table.has_ended
    people = deciders(table, Offer.HANDOVER) if is_possible else []
    return [seat for seat in people if len(people) > 1 and not table.seating[seat].is_here]


def holiday_end(table: Table, seat: int, now: datetime) -> datetime | None:
    """Until when a seat's player, or the person for whom it is kept, is on holiday, if they are."""
    until = (table.seating.get(seat) or table.reserved[seat]).holiday_until
    is_away = until and until > now and table.allows.holidays and not table.has_ended
    return until if is_away else None


def holiday_ends(table: Table, now: datetime) -> list[datetime]:
    """Of those whose move or answer the table is waiting for."""
    ends = (holiday_end(table, seat, now) for seat in (*table.waiting, *table.reserved))
    return [end for end in ends if end]


def awaited_and_away(table: Table) -> list[int]:
    seats = (table.seating[number] for number in table.waiting)
    return [seat.number for seat in seats if not (seat.bot or seat.is_here)]


def claimable(table: Table, claimant: int | None, now: datetime) -> list[int]:
    """The seats that `claimant` may put out of the game now."""
    if not ((patience := table.patience) and table.is_under_way and is_playing(table, claimant)):
        return []
    gone = (seat for seat in awaited_and_away(table) if patience.left[seat - 1] <= 0)
    return [seat for seat in gone if seat != claimant and not holiday_end(table, seat, now)]


def first_move_seconds(table: Table) -> int | None:
    """No clock runs until everyone has moved, so strangers must not be left to wait for that."""
    if table.is_assigned:
        return table.first_move_seconds
    if not (table.listed and table.open_to_anyone and _people_playing(table) > 1):
        return None
    return usual_first_move(table.clock.control) if table.clock else CLAIM_AFTER.seconds


def usual_first_move(control: TimeControl | None) -> int:
    """In seconds. With days a move, the first move has as long as any other."""
    return control.initial // SECOND if control and control.per_move else _FIRST_MOVE_SECONDS


def yet_to_move(table: Table) -> list[int]:
    """The awaited people who would forfeit, were the time for a first move to run out."""
    return [n for n in table.waiting if n not in table.movers and not table.seating[n].bot]


def yet_to_show_up(table: Table) -> list[int]:
    """Those who would forfeit with them. Over days, nobody need come before they are asked."""
    if not table.first_move_seconds or table.is_slow or table.has_ended:
        return []
    seats = (table.seating[n] for n in table.position.remaining if n not in table.movers)
    return [seat.number for seat in seats if not (seat.bot or seat.has_shown_up)]


def goes_on_record(table: Table) -> bool:
    return was_contested(table) and not table.annulled


def was_contested(table: Table) -> bool:
    """Whether a game counts in its players' records and ratings, unless it is annulled.

    To resign before any move is a choice to lose only where the game could have been aborted.
    """
    was_played = table.ending != Ending.FORFEIT and (table.allows.aborts or bool(table.movers))
    return table.status == Status.OVER and was_played and not table.one_device


def runs_spectators_chat(table: Table, person_id: int | None) -> bool:
    """An event's table is hosted by one player in name alone, so there its organisers do."""
    if person_id and table.is_assigned:
        return hooks.consequences.organises(table, person_id)
    return table.host_id == person_id
