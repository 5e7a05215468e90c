"""A flag in words. Its figures are those that `raising` stores."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from icehouse.cases.models import Flag
from icehouse.flags import signs

_TITLES = {
    signs.SHORT_WINS.name: _("Very short wins"),
    signs.NEW_GUESTS.name: _("Beating new guests"),
    signs.RESIGNING_AHEAD.name: _("Resigning while ahead"),
    signs.STALLING.name: _("Stalling when lost"),
}
_SENTENCES = {
    signs.SHORT_WINS.name: ngettext_lazy(
        "Won %(games)d of their last %(among)d rated games within %(rounds)d rounds, "
        "and gained %(points)d rating point by them.",
        "Won %(games)d of their last %(among)d rated games within %(rounds)d rounds, "
        "and gained %(points)d rating points by them.",
        "points",
    ),
    signs.NEW_GUESTS.name: ngettext_lazy(
        "Won %(games)d of their last %(among)d rated games against brand-new guests, "
        "and gained %(points)d rating point by them.",
        "Won %(games)d of their last %(among)d rated games against brand-new guests, "
        "and gained %(points)d rating points by them.",
        "points",
    ),
    signs.RESIGNING_AHEAD.name: ngettext_lazy(
        "Resigned %(games)d of their last %(among)d rated games while clearly ahead, "
        "and lost %(points)d rating point by them.",
        "Resigned %(games)d of their last %(among)d rated games while clearly ahead, "
        "and lost %(points)d rating points by them.",
        "points",
    ),
    signs.STALLING.name: ngettext_lazy(
        "Let the clock run down in a lost position in %(games)d of their last %(among)d games "
        "on a live clock, for %(minutes)d minute in all.",
        "Let the clock run down in a lost position in %(games)d of their last %(among)d games "
        "on a live clock, for %(minutes)d minutes in all.",
        "minutes",
    ),
}


def title(flag: Flag) -> str:
    return str(_TITLES[flag.sign])


def sentence(flag: Flag) -> str:
    """It does not name the person."""
    figures = flag.figures
    return _SENTENCES[flag.sign] % {
        **figures,
        "points": abs(round(figures.get("points", 0))),
        "minutes": round(figures.get("seconds", 0) / 60),
    }
