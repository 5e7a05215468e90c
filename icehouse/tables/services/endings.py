"""Ending a game away from the board."""

from django.utils.translation import gettext as _

from icehouse.refusals import Conflict
from icehouse.tables import etiquette
from icehouse.tables.models import Ending, Status
from icehouse.tables.services import _progress
from icehouse.tables.services._gate import at_table


def resign(table_id: str, person_id: int | None) -> None:
    with at_table(table_id) as sitting:
        seat = sitting.seat_of(person_id).number
        if not etiquette.is_playing(sitting.table, seat):
            raise Conflict(_("You are not in a running game here."))
        _progress.leave(sitting, [seat], Ending.RESIGNED)


def abort(table_id: str, person_id: int | None) -> None:
    """Call off a game in which someone has yet to move."""
    with at_table(table_id) as sitting:
        seat = sitting.seat_of(person_id).number
        if not etiquette.may_abort(sitting.table, seat):
            raise Conflict(_("A game can be aborted only until every player has moved."))
        _progress.stop(sitting, Ending.ABORTED, seat)


def cancel(table_id: str, person_id: int | None) -> None:
    """The host calls off a table before its first move."""
    with at_table(table_id) as sitting:
        sitting.require_host(person_id)
        if sitting.table.status != Status.OPEN and not etiquette.may_reseat(sitting.table):
            raise Conflict(_("A table can be cancelled only before the first move."))
        _progress.stop(sitting, Ending.CANCELLED)


def claim(table_id: str, person_id: int | None) -> None:
    """Put the players who have been gone too long out of the game."""
    with at_table(table_id) as sitting:
        seat = sitting.seat_of(person_id).number
        if not (gone := etiquette.claimable(sitting.table, seat, sitting.now)):
            raise Conflict(_("Nobody has been gone long enough for you to claim the game."))
        _progress.leave(sitting, gone, Ending.CLAIMED)
