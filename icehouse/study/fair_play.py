"""What keeps a game in progress between its players: no trying moves on it, and no computer."""

from django.utils.translation import gettext as _

from games.bots import can_analyse
from games.records import Record
from icehouse.lib.refusals import Conflict
from icehouse.study.analysis import Analysis
from icehouse.study.sources import Source
from icehouse.tables import policy
from icehouse.tables.models import Seat, Status, Table
from icehouse.tables.visibility import Viewer


def may_try_moves(source: Source, person_id: int | None) -> bool:
    """Anyone may, except those who are still playing the game, unless it is a slow one."""
    return not _is_playing(source, person_id) or bool(source.table and source.table.is_slow)


def require_may_try(source: Source, person_id: int | None) -> None:
    """Raises `Conflict`."""
    if not may_try_moves(source, person_id):
        raise Conflict(_("You can analyse your own game only once it is over."))


def delays_notes(source: Source) -> bool:
    """A player can always open a private window, so with anything at stake every reader waits."""
    return bool(source.table and source.is_live and not source.table.allows.advice)


def may_commentate(source: Source, person_id: int | None) -> bool:
    """Whether someone may edit a study of the game, and so see its notes at once."""
    has_stake = delays_notes(source) and _is_playing(source, person_id)
    return may_try_moves(source, person_id) and not has_stake


def require_may_commentate(source: Source, person_id: int | None) -> None:
    """Raises `Conflict`."""
    if not may_commentate(source, person_id):
        raise Conflict(_("You can write in a study of your own game only once it is over."))


def may_ask_computer(analysis: Analysis, person_id: int | None) -> bool:
    """Of a game in progress, only in a commentary with nothing at stake, and never its players."""
    source = analysis.source
    if not (source.table and source.is_live):
        return True
    has_sat = Viewer.of(source.table, person_id).has_sat
    return bool(analysis.study_id) and not (delays_notes(source) or has_sat)


def require_no_stake(analysis: Analysis, person_id: int | None) -> None:
    """Raises `Conflict` if the computer's advice here would bear on a game in progress."""
    is_own = person_id is not None and _follows_own_game(analysis.record, person_id)
    if is_own or not may_ask_computer(analysis, person_id):
        raise Conflict(_("The computer gives no advice on a game in progress."))


def may_read_review(source: Source, person_id: int | None) -> bool:
    """Anyone may, unless it is an import that copies a game which they are still playing."""
    return bool(source.table) or person_id is None or not bears_on_own_game(source, person_id)


def bears_on_own_game(source: Source, person_id: int) -> bool:
    return _follows_own_game(source.record, person_id)


def require_may_read_review(source: Source, person_id: int | None) -> None:
    """Raises `Conflict`."""
    if not may_read_review(source, person_id):
        raise Conflict(_("The computer gives no advice on a game in progress."))


def may_see_evaluation(table: Table, viewer: Viewer) -> bool:
    """Spectators may, while nothing is at stake. Whoever has had a seat may not."""
    is_watching = not (table.has_ended or viewer.has_sat)
    return table.allows.advice and can_analyse(table.rules) and is_watching


def _is_playing(source: Source, person_id: int | None) -> bool:
    seat = source.seat_of(person_id)
    return bool(source.table and source.is_live and seat and seat not in source.table.position.left)


def _follows_own_game(line: Record, person_id: int) -> bool:
    """Whether the line has copied the moves of a game in which its author may have no advice."""
    reached = {turn.position for turn in line.turns}
    seats = Seat.objects.filter(
        person_id=person_id,
        ended_at=None,
        table__status=Status.PLAYING,
        table__game=line.start.game.key,
    )
    return any(
        seat.table.position in reached
        and policy.is_playing(seat.table, seat.number)
        and not policy.may_take_advice(seat.table, seat.number)
        for seat in seats.select_related("table")
    )
