"""Finding an opponent: a seat at a stranger's open table, or a new table for the next to come."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from games import Game, Position
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.models import Person
from icehouse.rivals.models import MatchmakingLock
from icehouse.rivals.selectors import estranged
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Status, Table
from icehouse.tables.services import endings, opening, seating

CLOCK = TimeControl.fischer(10 * 60, 5)
#: A host who has been away from their table for longer is taken to have gone.
PATIENCE = timedelta(minutes=30)
_TABLES_TRIED = 50


@transaction.atomic
def find_opponent(person: Person, game: Game[Any]) -> Table:
    MatchmakingLock.objects.select_for_update().get_or_create(game=game.key)
    start, avoided = Position.start(game), estranged(person)
    waiting = Table.objects.filter(listed=True, status=Status.OPEN, open_to_anyone=True)
    latest = waiting.filter(game=game.key).order_by("-created_at").prefetch_related("seats")
    fitting = [table for table in latest[:_TABLES_TRIED] if _fits(table, start)]
    own = next((table for table in fitting if table.seat_of(person.pk)), None)
    for table in reversed(fitting):
        there = {table.host_id, *(seat.person_id for seat in table.seating.values())}
        if not table.seat_of(person.pk) and there.isdisjoint(avoided):
            with suppress(Conflict, Forbidden):  # Someone came by the lobby a moment sooner.
                joined = seating.join(table.id, person, "")
                if own:
                    with suppress(Conflict, Forbidden):
                        endings.cancel(own.id, person.pk)
                return joined
    plan = opening.Plan(start, clock=CLOCK, listed=True, open_to_anyone=True)
    return own or opening.open_table(person, plan)


def _fits(table: Table, start: Position) -> bool:
    """One press agrees to nothing unusual: no variant, rating, match or game over days."""
    if table.position != start or table.rated or table.match_games or table.is_slow:
        return False
    since = timezone.now() - PATIENCE
    seats = table.seating.values()
    is_attended = all(seat.person_id and (seat.is_here or seat.seen_at > since) for seat in seats)
    return is_attended and len(table.free_seats) == 1
