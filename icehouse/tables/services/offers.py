"""What players ask of each other: a draw, a takeback, a rematch, or an absent player's seat."""

from typing import Any

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.people.sanctions import at_a_table, require_unhindered
from icehouse.tables import policy
from icehouse.tables.models import Ending, Kind, Offer, Table
from icehouse.tables.payloads import (
    Accepted,
    Declined,
    Offered,
    Withdrawn,
)
from icehouse.tables.selectors import invite_matches
from icehouse.tables.services import _handover, _progress, _rematch, _seats, _takeback
from icehouse.tables.services._change import TableChange
from icehouse.tables.services._gate import change_table


def make(table_id: str, person_id: int | None, offer: Offer, turn: int | None = None) -> Table:
    """Offer a draw, a takeback or a rematch. To offer what is on offer is to accept its terms.

    With the `turn` that the asker saw, a duplicate submit cannot ask again about the turn after.
    """
    with change_table(table_id) as change:
        table = change.table
        seat = change.seat_of(person_id).number
        if offer == Offer.REMATCH and table.rematch_id:
            return table
        if offer != Offer.REMATCH and turn is not None and _has_moved_on(table, turn):
            raise Conflict(_("The game has moved on, so nothing was asked."))
        pending = None if offer == Offer.HANDOVER else table.offers.get(offer)
        if pending and seat in policy.deciders(table, offer):
            _agree(change, offer, pending, seat)
        elif policy.may_offer(table, seat, offer):
            terms = (
                {"ply": _takeback.ply_before_move(table, seat)} if offer == Offer.TAKEBACK else {}
            )
            _agree(change, offer, terms | {"turn": table.turn, "agreed": []}, seat)
        elif offer == Offer.TAKEBACK and policy.is_playing(table, seat) and table.allows.takebacks:
            raise Conflict(_("You have no move to take back."))
        else:
            raise Conflict(_("You cannot ask for that now."))
    return table


def accept(table_id: str, person_id: int | None, offer: Offer, turn: int) -> Table:
    """Agree to the offer that was made in `turn`."""
    with change_table(table_id) as change:
        table = change.table
        seat = change.seat_of(person_id).number
        if offer != Offer.REMATCH or not table.rematch_id:
            _agree(change, offer, _open_terms(table, offer, turn, seat), seat)
    return table


def decline(table_id: str, person_id: int | None, offer: Offer, turn: int) -> Table:
    """Turn an offer down, or withdraw one's own."""
    with change_table(table_id) as change:
        seat = change.seat_of(person_id).number
        terms = _open_terms(change.table, offer, turn, seat)
        had_agreed = seat in terms["agreed"] and seat != terms.get("seat")
        _close(change.table, offer)
        change.log(Withdrawn(offer) if had_agreed else Declined(offer), seat)
    return change.table


def ask_for_seat(table_id: str, person: Person, invite: str, seat: int) -> None:
    """Someone with the invite says that an absent player's seat is theirs."""
    require_welcome(person)
    require_unhindered(person)
    with change_table(table_id) as change:
        table = change.table
        if not invite_matches(table, invite):
            raise Forbidden(_("This invite is not valid. Ask the host for a new one."))
        if table.seat_of(person.pk):
            raise Conflict(_("You already have a seat at this table."))
        _seats.require_not_removed(table, person)
        _handover.require_allowed(table)
        if seat not in policy.absent_seats(table):
            raise Conflict(_("You can ask for a seat only while its player is away."))
        # Replacing a request could slip a stranger under a player's "Approve".
        if (pending := table.offers.get(Offer.HANDOVER)) and pending["person"] != person.pk:
            raise Conflict(_("Someone else has asked for a seat. The players must answer first."))
        if not pending:
            terms = {"turn": table.turn, "agreed": [seat], "seat": seat, "person": person.pk}
            table.offers = table.offers | {Offer.HANDOVER: terms}
            change.log(Offered(Offer.HANDOVER), seat, person)


def reclaim_seat(table_id: str, person: Person) -> None:
    """Undo a handover, from the browser that had the seat first."""
    with change_table(table_id) as change:
        seats = change.table.seating.values()
        seat = next((seat for seat in seats if seat.former_person_id == person.pk), None)
        if seat is None:
            raise Conflict(_("No seat of yours was handed over at this table."))
        _handover.hand_over(change, seat, person)


def _has_moved_on(table: Table, turn: int) -> bool:
    """Since that turn. A bot's move does not count, for it may cross any request."""
    if turn >= table.turn:
        return turn > table.turn
    since = table.log.filter(turn__gte=turn, kind__in=[Kind.PLAYED, Kind.TAKEN_BACK])
    bots = [number for number, seat in table.seating.items() if seat.bot]
    return any(seat not in bots for seat in since.values_list("seat", flat=True))


def _open_terms(table: Table, offer: Offer, turn: int, seat: int) -> dict[str, Any]:
    terms: dict[str, Any] | None = table.offers.get(offer)
    if terms is None or terms["turn"] != turn or seat not in policy.deciders(table, offer):
        raise Conflict(_("That offer no longer stands."))
    return terms


def _agree(change: TableChange, offer: Offer, terms: dict[str, Any], seat: int) -> None:
    table = change.table
    if seat in terms["agreed"]:
        return
    if offer == Offer.REMATCH and (person := table.seating[seat].person):
        require_unhindered(person, *at_a_table(rated=table.rated))
    change.log(Accepted(offer) if terms["agreed"] else Offered(offer), seat)
    terms = terms | {"agreed": [*terms["agreed"], seat]}
    if not set(policy.deciders(table, offer)) <= set(terms["agreed"]):
        table.offers = table.offers | {offer: terms}
        return
    _close(table, offer)
    match offer:
        case Offer.DRAW:
            _progress.stop(change, Ending.AGREED)
        case Offer.TAKEBACK:
            _takeback.take_back(change, terms["ply"])
        case Offer.REMATCH:
            _rematch.rematch(change)
        case Offer.HANDOVER:
            _handover.grant(change, terms["seat"], terms["person"])


def _close(table: Table, offer: Offer) -> None:
    table.offers = {key: terms for key, terms in table.offers.items() if key != offer}
