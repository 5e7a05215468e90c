"""How a game ended, in one line."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from icehouse.lib.i18n import words
from icehouse.study.sources import Source
from icehouse.tables.models import Ending
from icehouse.tables.presenters.labels import result_headline, result_reason

#: Moves say only that a seat left. A record's `Ending` tag may say why.
WAYS_TO_LEAVE = (Ending.RESIGNED, Ending.TIMEOUT, Ending.CLAIMED)


def result(source: Source) -> str:
    """Who won, and why. Empty for a game that has not ended."""
    if (table := source.table) and table.has_ended:
        return f"{result_headline(table)} · {result_reason(table)}"
    outcome = source.record.position.outcome
    if outcome is None:
        return ""
    ending = source.record.tags.get("Ending", "").lower()
    if outcome.reason == "left" and ending in WAYS_TO_LEAVE:
        reason = str(Ending(ending).label)
    else:
        reason = words(outcome.phrase, source.name)
    if outcome.winners:
        message = ngettext("%(names)s wins", "%(names)s share the win", len(outcome.winners))
        headline = message % {"names": ", ".join(map(source.name, outcome.winners))}
    else:
        headline = _("No result") if outcome.reason == "aborted" else pgettext("result", "Draw")
    return f"{headline} · {reason}"
