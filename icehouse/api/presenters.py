"""A table as JSON. The routes and the stream both send this, and it makes no query."""

from collections.abc import Sequence
from typing import Any, cast

from icehouse.api import outputs
from icehouse.plans.lines import Line
from icehouse.tables.clock import SECOND, Clock
from icehouse.tables.models import Offer, Table
from icehouse.tables.presenters.labels import seat_name
from icehouse.tables.visibility import Viewer, sealed_move


def table_json(
    table: Table, viewer: Viewer, now: int, *, legal: bool, plans: Sequence[Line] = ()
) -> outputs.Table:
    """All that `viewer` may know, with the clock read at `now`. `plans` are the viewer's own."""
    own = seat_json(table, viewer, plans)
    return cast(outputs.Table, {**public_json(table, now, legal=legal), **own})


def seat_json(table: Table, viewer: Viewer, plans: Sequence[Line] = ()) -> dict[str, Any]:
    if not viewer.seat:
        return {}
    return {"seat": viewer.seat, "sealed": sealed_move(table, viewer), "plans": list(plans)}


def public_json(table: Table, now: int, *, legal: bool) -> outputs.Table:
    position, waiting, clock = table.position, table.waiting, table.clock
    return {
        "id": table.id,
        "game": table.game,
        "seats": position.seats,
        "options": dict(position.options),
        "players": [
            {
                "seat": number,
                "name": seat_name(table, number, for_programs=True),
                "bot": seat.bot or None,
                "person": seat.public_id or None,
                "program": seat.is_program,
            }
            for number, seat in table.seating.items()
        ],
        "status": cast(Any, table.status),
        "version": table.version,
        "turn": table.turn,
        "waiting": list(waiting),
        "winners": table.winners,
        "ending": table.ending or None,
        "position": cast(outputs.Position, position.as_json(waiting if legal else None)),
        "last_moves": table.last_moves,
        "clock": _clock_json(clock, now) if clock else None,
        "offers": {
            offer: terms["agreed"]
            for offer, terms in table.offers.items()
            if offer != Offer.HANDOVER
        },
        "rated": table.rated,
        "annulled": table.annulled,
        "rematch": table.rematch_id,
    }


def _clock_json(clock: Clock, now: int) -> outputs.Clock:
    return {
        "initial": clock.control.initial / SECOND,
        "increment": clock.control.increment / SECOND,
        "per_move": clock.control.per_move,
        "left": [max(0, left) / SECOND for left in clock.read(now)],
        "running": list(clock.running),
    }
