"""The buttons around the board. Each posts an `action`, such as `accept:draw:12`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.http import HttpRequest
from django.utils.translation import gettext as _

from icehouse.guards import limits
from icehouse.lib.actions import Action, posted_action
from icehouse.lib.refusals import Conflict, Invalid, Unidentified
from icehouse.lib.text import number_in
from icehouse.people.guests import visitor, visitor_or_guest
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.models import Offer, Table
from icehouse.tables.selectors import find_table
from icehouse.tables.services import chat, coaching, endings, moves, offers, opening, seating
from icehouse.tables.views.new import spend_for

_PLAIN: dict[str, Callable[[str, int], object]] = {
    "resign": endings.resign,
    "abort": endings.abort,
    "cancel": endings.cancel,
    "claim": endings.claim,
    "stand-up": seating.stand_up,
    "start": seating.start_early,
    "show-threats": partial(coaching.show_threats, shown=True),
    "hide-threats": partial(coaching.show_threats, shown=False),
}
# These say which invite, turn or seat they mean.
_NUMBERED: dict[str, Callable[[str, int, int], object]] = {
    "replace-invite": seating.replace_invite,
    "unseal": moves.unseal,
    "remove": seating.remove,
}


def require_visitor(request: HttpRequest) -> Person:
    if (person := visitor(request)) is None:
        raise Unidentified(_("You are not signed in, so you have no seat at this table."))
    limits.COMMANDS.spend(person.pk)
    return person


def posted_number(request: HttpRequest, name: str) -> int | None:
    return number_in(request.POST.get(name, ""))


def act(request: HttpRequest, table_id: str) -> str:
    """Do what was asked. Returns the id of the table to show next."""
    match posted_action(request):
        case ["chat" | "say" | "spectators-chat" | "report", *_rest] as action:
            _talk(request, table_id, action)
        case [str(verb)] if verb in _PLAIN:
            _PLAIN[verb](table_id, require_visitor(request).pk)
        case [str(verb), int(number)] if verb in _NUMBERED:
            _NUMBERED[verb](table_id, require_visitor(request).pk, number)
        case ["bot", int(seat), str(level)]:
            limits.BOT_GAMES.spend_for(request)
            seating.add_bot(table_id, require_visitor(request).pk, seat, level)
        case ["again", str(level)]:
            return _play_again(request, table_id, level).id
        case ["join"]:
            seating.join(table_id, require_visitor(request), "")
        case ["reclaim"]:
            offers.reclaim_seat(table_id, require_visitor(request))
        case [str(verb), str(offer), *rest] if offer in Offer.values:
            table = _negotiate(request, table_id, Offer(offer), [verb, *rest])
            return table.rematch_id or table_id
        case _:
            raise _unknown()
    return table_id


def _talk(request: HttpRequest, table_id: str, action: Action) -> None:
    match action:
        case ["chat"]:
            text, form_id = request.POST.get("text", ""), request.POST.get("id", "")
            chat.speak(table_id, visitor_or_guest(request), text, form_id)
        case ["say", str(phrase)]:
            chat.speak(table_id, visitor_or_guest(request), phrase=phrase)
        case ["spectators-chat", ("on" | "off") as wanted]:
            chat.set_spectators_chat(table_id, require_visitor(request), wanted == "on")
        case ["report", int(line)]:
            limits.REPORTS.spend_for(request)
            chat.report(table_id, visitor_or_guest(request), line)
        case _:
            raise _unknown()


def _negotiate(request: HttpRequest, table_id: str, offer: Offer, what: Action) -> Table:
    person = require_visitor(request)
    match what:
        case ["offer"]:
            if offer == Offer.REMATCH:
                limits.NEW_TABLES.spend_for(request)
            # An offer interrupts the other people, as a line of chat does.
            if len(policy.deciders(find_table(table_id), offer)) > 1:
                limits.CHAT.spend(person.pk)
            return offers.make(table_id, person.pk, offer, posted_number(request, "turn"))
        case ["accept", int(turn)]:
            return offers.accept(table_id, person.pk, offer, turn)
        case ["decline", int(turn)]:
            return offers.decline(table_id, person.pk, offer, turn)
    raise _unknown()


def _play_again(request: HttpRequest, table_id: str, level: str) -> Table:
    """The same game from the same seat, against the computer at another level."""
    person, table = require_visitor(request), find_table(table_id)
    seat = table.seat_of(person.pk)
    if not (seat and policy.may_play_again(table, seat.number)):
        raise Conflict(_("You cannot ask for that now."))
    bots = {number: level for number in table.seating if number != seat.number}
    plan = replace(opening.plan_of(table), host_seat=seat.number, bots=bots)
    spend_for(request, plan)
    return opening.open_table(person, plan)


def _unknown() -> Invalid:
    return Invalid(_("That is not something you can do at a table."))
