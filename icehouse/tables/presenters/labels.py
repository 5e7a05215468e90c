"""What to call a table's players, its clock and its result."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from icehouse.lib.i18n import colour_name, words
from icehouse.people.models import Person
from icehouse.tables.clock import DAY, SECOND, TimeControl
from icehouse.tables.models import Ending, Status, Table


def bot_levels() -> dict[str, str]:
    """The levels on offer to people, and their names."""
    return {
        "easy": pgettext("bot level", "Easy"),
        "medium": pgettext("bot level", "Medium"),
        "hard": pgettext("bot level", "Hard"),
    }


def bot_name(level: str) -> str:
    return _("Computer (%(level)s)") % {"level": bot_levels().get(level, level).lower()}


def person_name(person: Person | None) -> str:
    return person.name if person and person.name else _("Anonymous")


def seat_name(table: Table, number: int) -> str:
    """Who sits in a seat. A free one goes by its colour."""
    if (seat := table.seating.get(number)) is None:
        return colour_name(number)
    return bot_name(seat.bot) if seat.bot else seat.name or _("Anonymous")


def control_label(control: TimeControl) -> str:
    if control.per_move:
        days = control.initial // DAY
        return ngettext("%(count)d day a move", "%(count)d days a move", days) % {"count": days}
    minutes, seconds = divmod(control.initial // SECOND, 60)
    blanks = {"minutes": minutes, "seconds": minutes * 60 + seconds}
    start = (_("%(seconds)d s") if seconds else _("%(minutes)d min")) % blanks
    if not control.increment:
        return start
    added = _("%(seconds)s s") % {"seconds": f"{control.increment / SECOND:g}"}
    return f"{start} + {added}"


def terms(table: Table) -> list[str]:
    """The variant and the clock that a table plays with."""
    chosen = dict(table.position.options)
    variant = [words(dict(option.values)[chosen[option.key]]) for option in table.rules.options]
    return [*variant, control_label(table.clock.control) if table.clock else _("No clock")]


def result_headline(table: Table) -> str:
    """Who won a table that has ended."""
    if table.status == Status.ABORTED:
        return _("No result")
    if not table.winners:
        return pgettext("result", "Draw")
    names = ", ".join(seat_name(table, seat) for seat in table.winners)
    message = ngettext("%(names)s wins", "%(names)s share the win", len(table.winners))
    return message % {"names": names}


def result_reason(table: Table) -> str:
    """Why a table ended as it did."""
    outcome = table.position.outcome
    if outcome and table.ending not in Ending.values:
        return words(outcome.phrase)
    return str(Ending(table.ending).label)
