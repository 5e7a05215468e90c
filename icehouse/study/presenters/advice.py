"""The computer's opinion, for a reader: who is ahead."""

from math import tanh

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.study.judging import DECISIVE
from icehouse.study.sources import Names

#: A lead of this many points fills seven eighths of a bar. Beyond it, more matters little.
_CLEAR_LEAD = 5


def share(lead: float) -> float:
    """How much of a bar, from 0 to 1, is the first seat's."""
    return round((1 + tanh(lead / _CLEAR_LEAD)) / 2, 3)


def lead_in_words(lead: float, names: Names) -> str:
    count, name = round(abs(lead)), names(1 if lead > 0 else 2)
    if not count:
        return _("The game is about level")
    if count >= DECISIVE:
        return _("%(name)s is winning") % {"name": name}
    return ngettext(
        "%(name)s is better by about %(count)d point",
        "%(name)s is better by about %(count)d points",
        count,
    ) % {"name": name, "count": count}
