"""A table in small, for a list. A card is drawn from the public position alone."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from icehouse.board import diagram
from icehouse.lobby.selectors import (
    awaits,
    challenged_to,
    has_left,
    is_between_games,
    own_seat,
    read_tables,
)
from icehouse.notices.waiting import Waiting
from icehouse.people.models import Person
from icehouse.tables import policy
from icehouse.tables.matches import match_winners
from icehouse.tables.models import Ending, Status, Table
from icehouse.tables.presenters import labels
from icehouse.tables.presenters.samples import sample_scene


class Player(NamedTuple):
    seat: int
    name: str
    score: int | None
    is_program: bool
    #: Empty for someone with no page, such as a bot.
    public_id: str
    is_on_holiday: bool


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
    waiting: Waiting | None

    @property
    def seconds_left(self) -> float | None:
        """To the millisecond, so that a card drawn again differs, and its count starts afresh."""
        deadline = self.waiting.deadline if self.waiting else None
        return max(0, round((deadline - timezone.now()).total_seconds(), 3)) if deadline else None


def cards(
    table_ids: Collection[str], person_id: int | None, waiting: Mapping[str, Waiting] | None = None
) -> dict[str, Card]:
    """These tables as one person sees them, by id."""
    tables = read_tables(table_ids)
    challenged = challenged_to(tables.values())
    return {
        key: _card(table, challenged.get(key, {}), person_id, (waiting or {}).get(key))
        for key, table in tables.items()
    }


def _card(
    table: Table, challenged: dict[int, Person], person_id: int | None, waiting: Waiting | None
) -> Card:
    if is_challenge := bool(waiting and waiting.is_challenge):
        status = _("Your answer")
        link = Link(pgettext("verb", "Answer"), table.get_absolute_url(), is_urged=True)
    elif table.seat_of(person_id) and is_between_games(table):
        status, link = _next_game(table), Link(pgettext("verb", "Play"), table.get_absolute_url())
    else:
        status, link = _status(table, person_id), _link(table, person_id)
    return Card(
        table,
        _picture(table, person_id),
        _aside(table),
        _players(table, challenged),
        status,
        is_challenge or awaits(table, person_id),
        link,
        waiting,
    )


def _picture(table: Table, person_id: int | None) -> SafeString:
    position = table.position
    if not (table.ply or table.is_set_up) and table.status != Status.PLAYING:
        return diagram(sample_scene(table.rules), coordinates=False)
    seat = table.seat_of(person_id)
    facing = position.facing(seat.number) if seat else 0
    return diagram(position.scene(), facing=facing, events=table.events, coordinates=False)


def _aside(table: Table) -> str:
    if table.one_device:
        return _("On one device")
    return labels.control_label(table.clock.control) if table.clock else ""


def _players(table: Table, challenged: dict[int, Person]) -> list[Player]:
    has_begun = len(table.seating) == table.position.seats and (table.ply or table.is_set_up)
    scores = table.position.scores if has_begun else None
    # A card has no room for a bot's whole name, and would cut off its level.
    levels = labels.bot_levels(table.rules) if any(s.bot for s in table.seating.values()) else {}
    seated = [
        Player(
            seat,
            levels.get(taken.bot) or labels.seat_name(table, seat),
            scores[seat - 1] if scores else None,
            taken.is_program,
            taken.public_id,
            _is_on_holiday(table, seat),
        )
        for seat, taken in table.seating.items()
    ]
    return seated + [
        Player(
            seat,
            labels.person_name(person),
            None,
            person.is_program,
            person.public_id if person.name else "",
            seat in table.reserved and _is_on_holiday(table, seat),
        )
        for seat, person in challenged.items()
    ]


def _is_on_holiday(table: Table, seat: int) -> bool:
    return bool(policy.holiday_end(table, seat, timezone.now()))


def _next_game(table: Table) -> str:
    number = table.set_number + (table.status == Status.OVER)
    return _("Next: game %(number)d of %(total)d") % {"number": number, "total": table.match_games}


def _outcome(table: Table, seat: int | None) -> str:
    """How a table has ended, for whoever played `seat`."""
    if table.status == Status.ABORTED:
        if table.ending == Ending.EXPIRED and len(table.seating) < table.position.seats:
            return _("Nobody answered in time")
        return labels.result_reason(table)
    if table.annulled:
        return labels.result_headline(table)
    if (winners := match_winners(table)) and seat:
        return _("You won the match") if seat in winners else _("You lost the match")
    if winners is not None:
        return labels.match_result(table)
    if table.winners and seat:
        return _("You won") if seat in table.winners else _("You lost")
    return labels.result_headline(table)


def _status(table: Table, person_id: int | None) -> str:
    if awaits(table, person_id):
        return _("Your move")
    if table.has_ended:
        return _outcome(table, own_seat(table, person_id))
    if has_left(table, person_id):
        return _("The others play on without you")
    has_deadline = table.stored_clock or table.status == Status.OPEN
    if has_deadline and policy.holiday_ends(table, timezone.now()):
        return _("Paused for a holiday")
    if table.status == Status.OPEN and table.is_challenge:
        return _("Waiting for an answer")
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
    if table.one_device and table.host_id == person_id and not table.has_ended:
        return Link(pgettext("verb", "Play"), url)
    if table.has_ended or table.seat_of(person_id) or table.host_id == person_id:
        return Link(pgettext("verb", "View"), url)
    if table.open_to_anyone and table.free_seats:
        return Link(_("Join"), reverse("tables:join", args=[table.id]), is_urged=True)
    return Link(_("Watch"), url)
