"""Setting up a table."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from games import Position, Turn
from icehouse.lib.i18n import colour_name
from icehouse.lib.refusals import Invalid
from icehouse.people.guests import new_placeholder, require_welcome
from icehouse.people.models import Person
from icehouse.people.sanctions import at_a_table, require_unhindered
from icehouse.tables import policy
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import MatchBy, Table
from icehouse.tables.selectors import beginning
from icehouse.tables.services import _challenges, _seats


@dataclass(frozen=True)
class Plan:
    """The table that a host wants. `opening` holds turns already played from `start`."""

    start: Position
    host_seat: int | Literal["random", "none"] = "random"
    clock: TimeControl | None = None
    listed: bool = False
    open_to_anyone: bool = False
    bots: Mapping[int, str] = field(default_factory=dict)
    opening: Sequence[Turn] = ()
    #: The host plays every seat from one browser.
    one_device: bool = False
    #: Those for whom the free seats are kept.
    challenged: Sequence[Person] = ()
    rated: bool = False
    match_games: int = 0
    match_by: MatchBy = MatchBy.GAMES


def plan_of(table: Table) -> Plan:
    """A plan for the same game again, with nobody seated."""
    start, opening = beginning(table)
    clock = table.clock.control if table.clock else None
    return Plan(
        start,
        clock=clock,
        listed=table.listed,
        opening=opening,
        match_games=table.match_games,
        match_by=MatchBy(table.match_by),
    )


@transaction.atomic
def open_table(host: Person, plan: Plan, *, by_api: bool = False) -> Table:
    """Create a table. If bots fill it, the game starts at once."""
    require_welcome(host)
    require_unhindered(host, *at_a_table(rated=plan.rated))
    _check(plan)
    # Two people who challenge each other take turns.
    concerned = Person.objects.filter(pk__in=[host.pk, *(each.pk for each in plan.challenged)])
    list(concerned.select_for_update(no_key=True).order_by("pk").values("pk"))
    change = _seats.lay_table(
        host.pk,
        plan.start,
        plan.opening,
        plan.clock,
        listed=plan.listed,
        open_to_anyone=plan.open_to_anyone and not (plan.one_device or plan.challenged),
        is_challenge=bool(plan.challenged),
        rated=plan.rated,
        match_games=plan.match_games,
        match_by=plan.match_by,
        one_device=plan.one_device,
    )
    for number, level in plan.bots.items():
        _seats.seat_bot(change, number, level)
    if plan.one_device:
        for place, number in enumerate(change.table.free_seats):
            _seats.seat_person(
                change, number, new_placeholder(colour_name(number)) if place else host
            )
    elif plan.host_seat == "random":
        if not (free := change.table.free_seats):
            raise Invalid(_("The bots leave no seat for you."))
        _seats.seat_person(change, secrets.choice(free), host, by_api)
    elif plan.host_seat != "none":
        _seats.seat_person(change, plan.host_seat, host, by_api)
    _challenges.reserve(change, plan.challenged)
    _seats.start_if_full(change)
    change.save()
    return change.table


@transaction.atomic
def assign_table(
    host_id: int, plan: Plan, players: Sequence[Person | str], first_move_seconds: int
) -> Table:
    """Start a game between these people and levels of bot, who sit in this order."""
    _check(plan)
    change = _seats.lay_table(
        host_id,
        plan.start,
        plan.opening,
        plan.clock,
        listed=plan.listed,
        rated=plan.rated,
        is_assigned=True,
        first_move_seconds=first_move_seconds,
    )
    for number, player in zip(change.table.free_seats, players, strict=True):
        if isinstance(player, str):
            _seats.seat_bot(change, number, player)
        else:
            _seats.seat_person(change, number, player)
    _seats.start_if_full(change)
    change.save()
    return change.table


def _check(plan: Plan) -> None:
    position = plan.opening[-1].position if plan.opening else plan.start
    if position.outcome or position.left:
        raise Invalid(_("A game can start only from a position in which everyone still plays."))
    if position.fixed_seats:
        raise Invalid(_("A game cannot start while some of its moves are secret."))
    if plan.rated and (plan.opening or plan.one_device or not plan.start.is_usual_start):
        raise Invalid(
            _("A rated game is played from the start, by each player on their own device.")
        )
    if plan.match_games and not 2 <= plan.match_games <= policy.LONGEST_MATCH:
        raise Invalid(
            _("A match has between 2 and %(most)d games.") % {"most": policy.LONGEST_MATCH}
        )
    if plan.match_by == MatchBy.PIPS and position.scores is None:
        raise Invalid(_("This game has no pips to add up."))
