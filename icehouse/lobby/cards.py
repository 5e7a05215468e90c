"""A table in small, for a list. A card is drawn from the public position alone."""

from collections.abc import Collection
from typing import NamedTuple

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from icehouse.board import diagram
from icehouse.lobby.selectors import awaits, read_tables
from icehouse.tables.models import Status, Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.samples import sample_scene


class Player(NamedTuple):
    seat: int
    name: str
    score: int | None


class Link(NamedTuple):
    label: str
    url: str
    is_urged: bool = False


class Card(NamedTuple):
    table: Table
    picture: SafeString
    aside: str
    players: list[Player]
    status: str
    is_due: bool
    link: Link


def cards(table_ids: Collection[str], person_id: int | None) -> dict[str, Card]:
    """These tables as one person sees them, by id."""
    return {key: _card(table, person_id) for key, table in read_tables(table_ids).items()}


def _card(table: Table, person_id: int | None) -> Card:
    is_due = awaits(table, person_id)
    return Card(
        table,
        _picture(table, person_id),
        _aside(table),
        _players(table),
        _("Your move") if is_due else _status(table, person_id),
        is_due,
        _link(table, person_id),
    )


def _picture(table: Table, person_id: int | None) -> SafeString:
    position = table.position
    if not table.ply and table.status != Status.PLAYING:
        return diagram(sample_scene(table.rules), coordinates=False)
    seat = table.seat_of(person_id)
    facing = position.facing(seat.number) if seat else 0
    return diagram(position.scene(), facing=facing, events=table.events, coordinates=False)


def _aside(table: Table) -> str:
    if table.ended_at:
        return date_format(table.ended_at)
    return labels.control_label(table.clock.control) if table.clock else ""


def _players(table: Table) -> list[Player]:
    scores = table.position.scores if table.status != Status.OPEN else None
    return [
        Player(seat, labels.seat_name(table, seat), scores[seat - 1] if scores else None)
        for seat in sorted(table.seating)
    ]


def _status(table: Table, person_id: int | None) -> str:
    if table.winners and (seat := table.seat_of(person_id)):
        return _("You won") if seat.number in table.winners else _("You lost")
    if table.has_ended:
        return labels.result_headline(table)
    if table.status == Status.OPEN:
        count = len(table.free_seats)
        message = ngettext("%(count)d seat free", "%(count)d seats free", count)
    elif (count := len(table.waiting)) == 1:
        return _("%(name)s to move") % {"name": labels.seat_name(table, table.waiting[0])}
    else:
        message = ngettext("%(count)d player to move", "%(count)d players to move", count)
    return message % {"count": count}


def _link(table: Table, person_id: int | None) -> Link:
    url = table.get_absolute_url()
    if awaits(table, person_id):
        return Link(pgettext("verb", "Play"), url, is_urged=True)
    if table.has_ended or table.seat_of(person_id) or table.host_id == person_id:
        return Link(pgettext("verb", "View"), url)
    if table.open_to_anyone and table.free_seats:
        return Link(_("Join"), reverse("tables:join", args=[table.id]), is_urged=True)
    return Link(_("Watch"), url)
