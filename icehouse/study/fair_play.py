"""What keeps a game in progress between its players: no trying moves on it, and no computer."""

from django.utils.translation import gettext as _

from games.bots import can_analyse
from icehouse.lib.refusals import Conflict
from icehouse.study.lines import AnalysisLine
from icehouse.study.sources import Source
from icehouse.tables import policy
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.visibility import Viewer


def may_try_moves(source: Source | None, person_id: int | None) -> bool:
    """Anyone may, except those who are still playing the game, unless it is a slow one."""
    if source is None or source.table is None or not source.is_live:
        return True
    seat = source.seat_of(person_id)
    return seat is None or source.table.is_slow or seat in source.table.position.left


def require_may_try(source: Source | None, person_id: int | None) -> None:
    """Raises `Conflict`."""
    if not may_try_moves(source, person_id):
        raise Conflict(_("You can analyse your own game only once it is over."))


def require_no_stake(line: AnalysisLine, person_id: int | None) -> None:
    """Raises `Conflict` if the computer's advice here would bear on a game in progress."""
    if line.is_live or (person_id is not None and _follows_own_game(line, person_id)):
        raise Conflict(_("The computer gives no advice on a game in progress."))


def may_read_review(source: Source, person_id: int | None) -> bool:
    """Anyone may, unless it is an import that copies a game which they are still playing."""
    return bool(source.table) or person_id is None or not bears_on_own_game(source, person_id)


def bears_on_own_game(source: Source, person_id: int) -> bool:
    return _follows_own_game(AnalysisLine.along(source, len(source.record.turns)), person_id)


def require_may_read_review(source: Source, person_id: int | None) -> None:
    """Raises `Conflict`."""
    if not may_read_review(source, person_id):
        raise Conflict(_("The computer gives no advice on a game in progress."))


def may_see_evaluation(table: Table, viewer: Viewer) -> bool:
    """Spectators may, while nothing is at stake. Whoever has had a seat may not."""
    has_sat = viewer.seat or viewer.former_seat
    return table.allows.advice and can_analyse(table.rules) and not (table.has_ended or has_sat)


def _follows_own_game(line: AnalysisLine, person_id: int) -> bool:
    """Whether the line has copied the moves of a game in which its author may have no advice."""
    reached = {turn.position for turn in line.played}
    seats = Seat.objects.filter(
        person_id=person_id,
        ended_at=None,
        table__status=Status.PLAYING,
        table__game=line.record.start.game.key,
    )
    return any(
        seat.table.position in reached
        and policy.is_playing(seat.table, seat.number)
        and not policy.may_take_advice(seat.table, seat.number)
        for seat in seats.select_related("table")
    )
