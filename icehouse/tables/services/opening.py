"""Setting up a table."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from django.db import transaction
from django.utils.translation import gettext as _

from games import Position, Turn
from icehouse.lib.refusals import Invalid
from icehouse.people.guests import require_welcome
from icehouse.people.models import Person
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Table
from icehouse.tables.services import _seats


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


@transaction.atomic
def open_table(host: Person, plan: Plan) -> Table:
    """Create a table. If bots fill it, the game starts at once."""
    require_welcome(host)
    if plan.opening and (plan.opening[-1].position.outcome or plan.opening[-1].position.left):
        raise Invalid(_("A game can start only from a position in which everyone still plays."))
    change = _seats.lay_table(
        host.pk,
        plan.start,
        plan.opening,
        plan.clock,
        listed=plan.listed,
        open_to_anyone=plan.open_to_anyone,
    )
    for number, level in plan.bots.items():
        _seats.seat_bot(change, number, level)
    if plan.host_seat == "random":
        if not (free := change.table.free_seats):
            raise Invalid(_("The bots leave no seat for you."))
        _seats.seat_person(change, secrets.choice(free), host)
    elif plan.host_seat != "none":
        _seats.seat_person(change, plan.host_seat, host)
    _seats.start_if_full(change)
    change.save()
    return change.table
