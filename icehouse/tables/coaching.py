"""Who is new to a game, and which of their pieces are in danger."""

from django.db.models import Exists, OuterRef

from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.selectors import PLAYED
from icehouse.tables.visibility import Viewer, acting_seat

#: Tips go on beyond the first game, in which a duel, say, may never have happened.
COACHED_GAMES = 3


def games_finished(table: Table, person_id: int) -> int:
    """How many games of this table's kind the person has finished, up to `COACHED_GAMES`."""
    played = Table.objects.filter(PLAYED, pk=OuterRef("table"), game=table.game, status=Status.OVER)
    seats = Seat.objects.filter(Exists(played), person_id=person_id, ended_at__isnull=False)
    return seats[:COACHED_GAMES].count()


def is_coached(table: Table, viewer: Viewer) -> bool:
    person_id = viewer.seat and table.seating[viewer.seat].person_id
    if not person_id or table.has_ended:
        return False
    return games_finished(table, person_id) < COACHED_GAMES


def threats(table: Table, viewer: Viewer) -> tuple[str, ...] | None:
    """The squares to mark, or `None` for a viewer who is not shown them."""
    if not (viewer.seat and table.seating[viewer.seat].sees_threats):
        return None
    if table.status != Status.PLAYING:
        return ()
    return table.rules.threats(table.position.state, acting_seat(table, viewer) or viewer.seat)
