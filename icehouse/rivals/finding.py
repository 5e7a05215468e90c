"""Finding an opponent: a seat at a stranger's open table, or a new table for the next to come."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import Game, Position
from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.people.models import Person
from icehouse.rivals.models import MatchmakingLock
from icehouse.rivals.selectors import estranged
from icehouse.tables.attendance import attended
from icehouse.tables.clock import TimeControl
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.services import endings, opening, seating

CLOCK = TimeControl.fischer(10 * 60, 5)
#: A host who has been away for longer is taken to have gone.
PATIENCE = timedelta(minutes=1)
_TABLES_TRIED = 50


@transaction.atomic
def find_opponent(person: Person, game: Game[Any]) -> Table:
    _take_turns(game)
    start = Position.start(game)
    own = next(iter(_fitting(_open(game).filter(seats__person=person), start)), None)
    plan = opening.Plan(start, clock=CLOCK, listed=True, open_to_anyone=True)
    return _join_another(person, game, own) or own or opening.open_table(person, plan)


@transaction.atomic
def look_again(person: Person, table: Table) -> Table:
    """For someone who is back at their table: another may have come and not found them."""
    _take_turns(table.rules)
    own = _open(table.rules).filter(pk=table.pk, host=person).first()
    return (own and _join_another(person, table.rules, own)) or table


def names_waiting(game: Game[Any]) -> list[str]:
    waiting = attended(_open(game), PATIENCE)
    return list(Seat.objects.filter(table__in=waiting).values_list("name", flat=True))


def _take_turns(game: Game[Any]) -> None:
    MatchmakingLock.objects.select_for_update().get_or_create(game=game.key)


def _open(game: Game[Any]) -> QuerySet[Table]:
    return Table.objects.filter(listed=True, status=Status.OPEN, open_to_anyone=True, game=game.key)


def _join_another(person: Person, game: Game[Any], own: Table | None) -> Table | None:
    """Sit down with whoever has waited longest, and close one's `own` table."""
    avoided = estranged(person)
    for table in reversed(_fitting(attended(_open(game), PATIENCE), Position.start(game))):
        there = {table.host_id, *(seat.person_id for seat in table.seating.values())}
        if not table.seat_of(person.pk) and there.isdisjoint(avoided):
            with suppress(Conflict, Forbidden):  # Someone came by the lobby a moment sooner.
                joined = seating.join(table.id, person, "")
                if own:
                    with suppress(Conflict, Forbidden):
                        endings.cancel(own.id, person.pk)
                return joined
    return None


def _fitting(tables: QuerySet[Table], start: Position) -> list[Table]:
    latest = tables.order_by("-created_at").prefetch_related("seats")[:_TABLES_TRIED]
    return [table for table in latest if _fits(table, start)]


def _fits(table: Table, start: Position) -> bool:
    """One press agrees to nothing unusual: no variant, rating, match, bot or game over days."""
    if table.position != start or table.rated or table.match_games or table.is_slow:
        return False
    return len(table.free_seats) == 1 and all(seat.person_id for seat in table.seating.values())
