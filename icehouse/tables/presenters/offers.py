"""The questions that a table puts to a viewer, above the board."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from icehouse.tables import policy
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.visibility import Viewer


class Banner(NamedTuple):
    """A line, and the `(action, label)` of each button. The first button is the main one."""

    text: str
    buttons: tuple[tuple[str, str], ...] = ()
    #: The label of a button that puts it away unanswered.
    dismissal: str = ""


def banners(table: Table, viewer: Viewer) -> tuple[Banner, ...]:
    return tuple(_banners(table, viewer))


def _banners(table: Table, viewer: Viewer) -> Iterator[Banner]:
    if viewer.former_seat and not viewer.seat:
        text = _("Your seat was handed over to another browser.")
        yield Banner(text, (("reclaim", _("Take my seat back")),), _("Not now"))
    if viewer.is_asking:
        yield Banner(_("You asked for your seat. The other players must approve."))
    for key, terms in table.offers.items():
        if viewer.seat in policy.deciders(table, Offer(key)):
            yield _offer(table, viewer, Offer(key), terms)
    if gone := policy.claimable(table, viewer.seat, timezone.now()):
        names = ", ".join(seat_name(table, seat) for seat in gone)
        text = _("Gone for a long while: %(names)s.") % {"names": names}
        yield Banner(text, (("claim", _("Claim the game")),), _("Keep waiting"))


def _offer(table: Table, viewer: Viewer, offer: Offer, terms: dict[str, Any]) -> Banner:
    accept, decline = (f"{verb}:{offer}:{terms['turn']}" for verb in ("accept", "decline"))
    if offer == Offer.HANDOVER and terms["seat"] == viewer.seat:
        text = _("Someone in another browser has asked for your seat.")
        return Banner(text, ((decline, _("Keep my seat")),))
    if viewer.seat in terms["agreed"]:
        waiting = {
            Offer.DRAW: _("Draw offered. Waiting for an answer."),
            Offer.TAKEBACK: _("Takeback asked for. Waiting for an answer."),
            Offer.REMATCH: _("Rematch offered. Waiting for an answer."),
            Offer.HANDOVER: _("Handover approved. Waiting for the other players."),
        }
        return Banner(waiting[offer], ((decline, _("Withdraw")),))
    question = {
        Offer.DRAW: _("%(name)s offers a draw."),
        Offer.TAKEBACK: _("%(name)s asks to take back their last move."),
        Offer.REMATCH: _("%(name)s offers a rematch."),
        Offer.HANDOVER: _(
            "Someone with the invite says they are %(name)s, and asks for that seat."
        ),
    }
    text = question[offer] % {"name": seat_name(table, terms["agreed"][0])}
    yes = _("Approve") if offer == Offer.HANDOVER else _("Accept")
    return Banner(text, ((accept, yes), (decline, _("Decline"))))
