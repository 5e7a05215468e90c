"""The buttons around the board. Each posts an `action`, such as `accept:draw:12`."""

import re

from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.guards.addresses import client_address
from icehouse.lib.refusals import Invalid, Unidentified
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.models import Person
from icehouse.tables.models import Offer, Table
from icehouse.tables.services import chat, endings, moves, offers, seating

_NUMBER = re.compile(r"[0-9]{1,9}")
_PLAIN = {
    "resign": endings.resign,
    "abort": endings.abort,
    "cancel": endings.cancel,
    "claim": endings.claim,
    "stand-up": seating.stand_up,
    "start": seating.start_early,
    "replace-invite": seating.replace_invite,
}


def require_visitor(request: HttpRequest) -> Person:
    if (person := visitor(request)) is None:
        raise Unidentified(_("You are not signed in, so you have no seat at this table."))
    limits.COMMANDS.spend(person.pk)
    return person


def act(request: HttpRequest, table_id: str) -> str:
    """Do what was asked. Returns the id of the table to show next."""
    parts = request.POST["action"].split(":", 3)
    match [int(part) if _NUMBER.fullmatch(part) else part for part in parts]:
        case ["chat"]:
            chat.speak(table_id, visitor_or_guest(request), request.POST.get("text", ""))
        case ["report", int(line)]:
            chat.report(table_id, visitor_or_guest(request), line)
        case [str(verb)] if verb in _PLAIN:
            _PLAIN[verb](table_id, require_visitor(request).pk)
        case ["unseal", int(turn)]:
            moves.unseal(table_id, require_visitor(request).pk, turn)
        case ["remove", int(seat)]:
            seating.remove(table_id, require_visitor(request).pk, seat)
        case ["bot", int(seat), str(level)]:
            limits.BOT_GAMES.spend(client_address(request))
            seating.add_bot(table_id, require_visitor(request).pk, seat, level)
        case ["reclaim"]:
            offers.reclaim_seat(table_id, require_visitor(request))
        case [str(verb), str(offer), *rest] if offer in Offer.values:
            table = _negotiate(request, table_id, Offer(offer), [verb, *rest])
            return table.rematch_id or table_id
        case _:
            raise _unknown()
    return table_id


def _negotiate(request: HttpRequest, table_id: str, offer: Offer, what: list[int | str]) -> Table:
    person = require_visitor(request)
    match what:
        case ["offer"]:
            if offer == Offer.REMATCH:
                limits.NEW_TABLES.spend(client_address(request))
            limits.CHAT.spend(person.pk)  # An offer interrupts the others, as a line of chat does.
            return offers.make(table_id, person.pk, offer)
        case ["accept", int(turn)]:
            return offers.accept(table_id, person.pk, offer, turn)
        case ["decline", int(turn)]:
            return offers.decline(table_id, person.pk, offer, turn)
    raise _unknown()


def _unknown() -> Invalid:
    return Invalid(_("That is not something you can do at a table."))
