"""The last move's captures, in the few lines that there are under the prompt."""

from django.utils.translation import gettext as _

from games import Event, Phrase
from icehouse.lib.i18n import words
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import seat_names

#: The letters that three lines hold on the narrowest phone, and those that a button displaces.
_ROOM, _BUTTON = 110, 30


def caption(table: Table, buttons: int) -> str:
    """The fullest telling that fits beside so many buttons. The move list has every word."""
    captures = [(at, e) for e in table.events for at, mark in e.sketch.marks if mark == "taken"]
    if not captures:
        return ""
    names, brief = seat_names(table), _("Captured on %(squares)s.")
    tellings = (
        " ".join(f"{names.say(event.phrase)}." for _at, event in captures),
        brief % {"squares": ", ".join(_with_reason(at, event) for at, event in captures)},
        brief % {"squares": ", ".join(at for at, _event in captures)},
    )
    return next((told for told in tellings if len(told) <= _ROOM - buttons * _BUTTON), tellings[-1])


def _with_reason(square: str, capture: Event) -> str:
    comparison = dict(capture.phrase.fillers).get("comparison")
    return f"{square} ({words(comparison)})" if isinstance(comparison, Phrase) else square
