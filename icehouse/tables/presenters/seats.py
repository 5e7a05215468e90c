"""Who sits where: the waiting room's list, and each seat's bar beside the board."""

from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games import Standing
from icehouse.board import chip
from icehouse.lib.i18n import words
from icehouse.tables import policy
from icehouse.tables.models import Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.parts import render_part
from icehouse.tables.visibility import Viewer


class Place(NamedTuple):
    """A seat, as a template shows it. A free one has no name."""

    number: int
    name: str = ""
    is_mine: bool = False
    #: Whether its player comes and goes, as neither a bot nor a device's second player does.
    has_presence: bool = False
    is_here: bool = False
    public_id: str = ""
    is_program: bool = False
    #: For a free seat: the name of the person for whom it is kept.
    kept_for: str = ""
    #: Whether that person's holiday is keeping the challenge from expiring.
    is_on_holiday: bool = False

    @property
    def drawn_name(self) -> SafeString:
        """Not a template: those are quick only from a cache, and names would crowd the rest out."""
        drawn = chip(self.number, self.name)
        if self.public_id and not self.is_mine:
            drawn = _link_to(self.public_id, drawn)
        if self.is_program:
            return format_html('{}\n<span class="badge">{}</span>', drawn, _("Program"))
        return drawn


def place(table: Table, viewer: Viewer, number: int) -> Place:
    if (seat := table.seating.get(number)) is None:
        if not (kept := table.reserved.get(number)):
            return Place(number)
        is_on_holiday = bool(policy.holiday_end(table, number, timezone.now()))
        return Place(number, kept_for=labels.person_name(kept.person), is_on_holiday=is_on_holiday)
    name = labels.seat_name(table, number)
    if seat.bot or table.one_device:
        return Place(number, name)
    is_mine = number == viewer.seat
    return Place(number, name, is_mine, True, seat.is_here, seat.public_id, seat.is_program)


def waiting_seats(table: Table, viewer: Viewer) -> SafeString:
    return render_part(
        "seats",
        places=tuple(place(table, viewer, n) for n in range(1, table.position.seats + 1)),
        is_host=viewer.is_host,
        takes_bots=table.allows.bots,
        levels=tuple(labels.bot_levels(table.rules).items()),
        start_with=viewer.is_host and policy.may_start_early(table) and len(table.seating),
    )


def who(table: Table, viewer: Viewer, seat: int, standing: Standing | None) -> SafeString:
    """What follows the name is alike at many tables."""
    position, shown = table.position, place(table, viewer, seat)
    is_ready = seat in position.awaited and seat not in table.waiting
    rest = render_part(
        "who",
        place=shown._replace(name="", public_id=""),
        is_ready=is_ready and not table.has_ended,
        # When one of two leaves, the result says so.
        has_left=seat in position.left and position.seats > 2,
        is_on_holiday=bool(policy.holiday_end(table, seat, timezone.now())),
        sees_threats=table.seating[seat].sees_threats and not table.one_device,
        **_gauge(table, seat, standing),
    )
    return SafeString(f"{shown.drawn_name}\n{rest}")


@lru_cache(maxsize=256)
def _link_to(public_id: str, drawn: SafeString) -> SafeString:
    return format_html(
        '<a class="person" href="{}" target="_blank">{}<img class="emblem" alt="" src="{}"></a>',
        reverse("rivals:person", args=[public_id]),
        drawn,
        reverse("rivals:emblem", args=[public_id]),
    )


def _gauge(table: Table, seat: int, standing: Standing | None) -> dict[str, Any]:
    for gauge in standing.gauges if standing else ():
        if gauge.seat == seat:
            label = words(gauge.label)
            # A score is in the stash already.
            progress = label if table.position.scores is None else ""
            return {
                "value": gauge.value,
                "target": gauge.target,
                "gauge_label": label,
                "progress": progress,
            }
    return {}
