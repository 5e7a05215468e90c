"""Which notices a table's new entries call for, and whether one still holds. It makes no query."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import dropwhile

from icehouse.notices.models import Cause, Notice
from icehouse.tables import payloads as logged
from icehouse.tables import policy
from icehouse.tables.models import Ending, Entry, Kind, Offer, Table

_ACTS = {Kind.PLAYED, Kind.SEALED, Kind.OFFERED, Kind.ACCEPTED, Kind.CHAT, Kind.STOOD_UP}
_ARRIVALS = {Kind.JOINED, Kind.TURNED_DOWN}
_URGENCY: dict[str, int] = {Cause.CHALLENGE: 1, Cause.OFFER: 1, Cause.MOVE: 2, Cause.TIME: 3}
#: An event's reminder, which cannot wait for the next hour's mail.
MOST_URGENT = max(_URGENCY.values()) + 1


def people_of(table: Table) -> set[int]:
    """Everyone who has a part in a table."""
    seated = {seat.person_id for seat in table.seating.values() if seat.person_id}
    return {table.host_id, *seated, *(kept.person_id for kept in table.reserved.values())}


def causes_for(table: Table, entries: Sequence[Entry], person_id: int) -> dict[Cause, int | None]:
    """What is news to a person, each with the seat that caused it. Their own doings are not."""
    own = table.seat_of(person_id)
    seat = own.number if own else None
    if table.one_device or (table.is_assigned and not seat):
        return {}
    # Those who are seated as a table is laid, as for a rematch, have not arrived by themselves.
    is_new = any(entry.kind == Kind.CREATED for entry in entries)
    acts = [] if is_new else [entry for entry in entries if _is_act_of(entry, person_id, seat)]
    news = dropwhile(partial(_came_with, acts[-1]), entries) if acts else entries
    found = {cause: e.seat for e in news for cause in _causes(table, e, person_id, seat)}
    if is_new:
        found.pop(Cause.JOINED, None)
    if policy.plays_alone(table, seat) and len(table.seating) > 1:
        return {cause: by for cause, by in found.items() if cause in (Cause.ROUND, Cause.TIME)}
    return found


def is_mailed(table: Table, cause: Cause) -> bool:
    """Mail is too slow for a live game."""
    return table.is_slow or cause == Cause.TIME


def urgency(notice: Notice, table: Table) -> int:
    """What it costs to miss a notice. None waits behind, or is replaced by, a less urgent one."""
    own = table.seat_of(notice.person_id)
    if notice.cause == Cause.ROUND and own and own.number in table.waiting:
        return _URGENCY[Cause.MOVE]
    return _URGENCY.get(notice.cause, 0)


def holds(notice: Notice, table: Table) -> bool:
    own = table.seat_of(notice.person_id)
    seat = own.number if own else None
    match notice.cause:
        case Cause.MOVE | Cause.TIME:
            return seat in table.waiting and notice.turn == table.turn
        case Cause.JOINED:
            is_there = notice.seat in table.seating
            return is_there and not table.has_ended and seat not in table.movers
        case Cause.ROUND:
            return not table.has_ended and seat not in table.movers
        case Cause.CHALLENGE:
            return table.reservation_of(notice.person_id) is not None
        case Cause.OFFER:
            return bool(offers_to(table, seat))
        case Cause.CHAT:
            return seat is not None
    return table.has_ended


def offers_to(table: Table, seat: int | None) -> dict[Offer, int]:
    """The offers that wait for a seat's answer, each with the seat that made it."""
    return {
        Offer(offer): terms["agreed"][0]
        for offer, terms in table.offers.items()
        if seat in policy.deciders(table, Offer(offer)) and seat not in terms["agreed"]
    }


def _causes(table: Table, entry: Entry, person_id: int, seat: int | None) -> Iterator[Cause]:
    match entry.payload:
        case logged.Started() if table.is_assigned:
            yield Cause.ROUND
        case logged.Started() | logged.Played() | logged.TakenBack() if seat in table.waiting:
            yield Cause.MOVE
        case logged.Joined() if entry.person_id and (seat or person_id == table.host_id):
            yield Cause.JOINED
        case logged.Challenged() if entry.person_id == person_id:
            yield Cause.CHALLENGE
        case logged.Offered() if offers_to(table, seat):
            yield Cause.OFFER
        case logged.Chat() if seat and entry.seat:
            yield Cause.CHAT
        case logged.Reminded() if entry.seat == seat:
            yield Cause.TIME
        case logged.Ended(ending) if seat and not _is_own_ending(table, ending, person_id, seat):
            yield Cause.RESULT
        case logged.Moderated(annuls_or_restores=True) if seat:
            yield Cause.RESULT


def _came_with(act: Entry, entry: Entry) -> bool:
    """Or before it. A planned answer comes in the same instant, but is another's doing."""
    is_answer = entry.number > act.number and logged.is_planned(entry.payload)
    return entry.at <= act.at and not is_answer


def _is_act_of(entry: Entry, person_id: int, seat: int | None) -> bool:
    if logged.is_planned(entry.payload):
        return False
    if entry.kind in _ARRIVALS:
        return entry.person_id == person_id
    return entry.kind in _ACTS and seat is not None and entry.seat == seat


def _is_own_ending(table: Table, ending: str, person_id: int, seat: int) -> bool:
    if ending == Ending.CANCELLED:
        return person_id == table.host_id
    return ending == Ending.RESIGNED and seat in table.position.left
