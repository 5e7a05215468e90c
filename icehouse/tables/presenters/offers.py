"""The questions that a table puts to a viewer, beside the board."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.tables import policy
from icehouse.tables.matches import match_winners
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.visibility import Viewer


class Button(NamedTuple):
    """With an `icon`, that stands for the label where there is no room."""

    action: str
    label: str
    icon: str = ""


class Banner(NamedTuple):
    """A line and its buttons, of which the first is the main one."""

    text: str
    buttons: tuple[Button, ...] = ()
    #: The label of a button that puts it away unanswered.
    dismissal: str = ""
    #: Whether others are waiting for the viewer's answer.
    is_question: bool = False


def match_goes_on(table: Table) -> bool:
    """Whether a rematch would be the next game of a match."""
    return bool(table.match_games) and match_winners(table) is None


def banners(table: Table, viewer: Viewer) -> tuple[Banner, ...]:
    """One shows at a time, so questions come first."""
    return tuple(sorted(_banners(table, viewer), key=lambda banner: not banner.is_question))


def _banners(table: Table, viewer: Viewer) -> Iterator[Banner]:
    if viewer.former_seat and not viewer.seat:
        text = _("The other players gave your seat to another browser.")
        yield Banner(text, (Button("reclaim", _("Take my seat back")),), _("Not now"))
    if viewer.is_asking:
        yield Banner(_("You asked for your seat. The other players must approve."))
    for key, terms in table.offers.items():
        if viewer.seat in policy.deciders(table, Offer(key)):
            yield _offer(table, viewer, Offer(key), terms)
    if gone := policy.claimable(table, viewer.seat, timezone.now()):
        names = ", ".join(seat_name(table, seat) for seat in gone)
        text = _("Gone for a long while: %(names)s.") % {"names": names}
        yield Banner(text, (Button("claim", _("Claim the game")),), _("Keep waiting"))


def _offer(table: Table, viewer: Viewer, offer: Offer, terms: dict[str, Any]) -> Banner:
    accept, decline = (f"{verb}:{offer}:{terms['turn']}" for verb in ("accept", "decline"))
    if offer == Offer.HANDOVER and terms["seat"] == viewer.seat:
        text = _("Someone in another browser has asked for your seat.")
        return Banner(text, (Button(decline, _("Keep my seat")),), is_question=True)
    if viewer.seat in terms["agreed"]:
        waiting = {
            Offer.DRAW: _("Draw offered. Waiting for an answer."),
            Offer.TAKEBACK: _("Takeback asked for. Waiting for an answer."),
            Offer.REMATCH: _("Rematch offered. Waiting for an answer."),
            Offer.HANDOVER: _("Handover approved. Waiting for the other players."),
        }
        if match_goes_on(table):
            waiting[Offer.REMATCH] = _("You are ready for the next game. Waiting for an answer.")
        return Banner(waiting[offer], (Button(decline, _("Withdraw")),))
    text = _question(table, offer, terms) % {"name": seat_name(table, terms["agreed"][0])}
    yes = _("Approve") if offer == Offer.HANDOVER else _("Accept")
    answers = (Button(accept, yes, "check"), Button(decline, _("Decline"), "close"))
    return Banner(text, answers, is_question=True)


def _question(table: Table, offer: Offer, terms: dict[str, Any]) -> str:
    match offer:
        case Offer.DRAW:
            return _("%(name)s offers a draw.")
        case Offer.TAKEBACK if table.ply - terms["ply"] > 1:
            return _("%(name)s asks to take back their last move, and your reply.")
        case Offer.TAKEBACK:
            return _("%(name)s asks to take back their last move.")
        case Offer.REMATCH if match_goes_on(table):
            return _("%(name)s is ready for the next game.")
        case Offer.REMATCH:
            return _("%(name)s offers a rematch.")
        case Offer.HANDOVER:
            return _("Someone with the invite says they are %(name)s, and asks for that seat.")
