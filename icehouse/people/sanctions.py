"""What a warning, a silence or a bar keeps a person from. For a block, see `require_welcome`."""

from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from icehouse.lib.refusals import Forbidden
from icehouse.people.models import Penalty, Person, Sanction


def hindrance(person: Person, *penalties: Penalty) -> Sanction | None:
    """A warning that is yet to be acknowledged, or else one of these that is in force."""
    found = person.sanctions.hindering().filter(penalty__in=[Penalty.WARNING, *penalties])
    return found.order_by("-penalty", "-until").first()


def require_unhindered(person: Person, *penalties: Penalty) -> None:
    if not (sanction := hindrance(person, *penalties)):
        return
    if sanction.penalty == Penalty.WARNING:
        raise Forbidden(_("First acknowledge your warning, in your messages from the admins."))
    way_on = _("You can play unrated games.") if sanction.penalty == Penalty.BAR else ""
    raise Forbidden(f"{in_words(sanction)} {way_on}".strip())


def at_a_table(*, rated: bool) -> list[Penalty]:
    """The penalties that keep someone from a seat."""
    return [Penalty.BAR] if rated else []


def is_barred(person: Person) -> bool:
    return person.sanctions.in_force().filter(penalty=Penalty.BAR).exists()


def in_words(sanction: Sanction) -> str:
    """To its person, while it is in force."""
    left = {"time": timeuntil(sanction.until) if sanction.until else ""}
    match sanction.penalty:
        case Penalty.SILENCE:
            return _("An admin has silenced you in chat. Time left: %(time)s.") % left
        case Penalty.BAR:
            return _("An admin has barred you from rated games. Time left: %(time)s.") % left
        case Penalty.BLOCK | Penalty.EXPULSION:
            return _("An admin has blocked you from playing and chatting here.")
    return _("An admin has warned you.")
