"""A player's choice to be shown threats."""

from django.utils.translation import gettext as _

from icehouse.lib.refusals import Conflict, Forbidden
from icehouse.tables.payloads import Threats
from icehouse.tables.services._gate import change_table


def show_threats(table_id: str, person_id: int, *, shown: bool) -> None:
    with change_table(table_id) as change:
        table, seat = change.table, change.seat_of(person_id)
        if not table.allows.threats:
            raise Forbidden(_("Threats cannot be shown in this game."))
        if table.has_ended:
            raise Conflict(_("The game is over"))
        if seat.sees_threats != shown:
            seat.sees_threats = shown
            seat.save(update_fields=["sees_threats"])
            change.log(Threats(shown), seat.number, seat.person)
