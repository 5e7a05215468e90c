"""The presses on the board that change a player's planned moves.

Each button names its line and the turn that it saw, so a second press does nothing more.
"""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from icehouse.lib.actions import Action
from icehouse.lib.refusals import Conflict, Forbidden, Invalid
from icehouse.plans import services as plans
from icehouse.plans.lines import Referee, conflict
from icehouse.plans.selectors import own_lines, planning_seat
from icehouse.study.analysis import Analysis
from icehouse.study.presenters.planning import Said
from icehouse.study.visits import Visit
from icehouse.tables.models import Table


def pressed(visit: Visit, action: Action) -> Said:
    """A refusal is said on the board, which is drawn afresh and keeps the moves tried on it."""
    table, person_id, _seat = _planner(visit)
    try:
        match action:
            case ["add", int(turn), str(line)]:
                edit = plans.add(table.id, person_id, turn, line.split())
                return Said(_added(sum(conflict(old, line.split()) for old in edit.before)))
            case ["remove", int(turn), str(line)]:
                plans.remove(table.id, person_id, turn, line.split())
                return Said(_("The line is removed."), removed=line)
            case ["clear", int(turn)]:
                plans.replace(table.id, person_id, turn, [])
                return Said(_("You have no planned moves now."))
    except (Conflict, Invalid) as refusal:
        return Said(str(refusal), is_refusal=True)
    raise Invalid(_("The request cannot be read."))


def opened(visit: Visit, text: str) -> Analysis:
    """The board with a planned line added to its tree, and seen at the end of that."""
    table, person_id, seat = _planner(visit)
    if (line := text.split()) not in own_lines(table, person_id):
        raise Conflict(_("That line is no longer planned."))
    if not (moves := Referee(table.position, seat).example(line)):
        raise Conflict(_("No move was found after which this line can be played."))
    return visit.analysis.at(visit.analysis.source.node_at(table.ply)).following(" ".join(moves))


def _planner(visit: Visit) -> tuple[Table, int, int]:
    table, person_id = visit.analysis.source.table, visit.person_id
    if table and table.has_ended:
        raise Conflict(_("The game is over."))
    if visit.reading or not (table and person_id and (seat := planning_seat(table, person_id))):
        raise Forbidden(_("Only the players of a game with days a move can plan moves in it."))
    return table, person_id, seat


def _added(replaced: int) -> str:
    if not replaced:
        return _("Planned.")
    return ngettext(
        "Planned. It replaces %(count)d line that answered differently.",
        "Planned. It replaces %(count)d lines that answered differently.",
        replaced,
    ) % {"count": replaced}
